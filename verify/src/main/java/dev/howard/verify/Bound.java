package dev.howard.verify;

import static dev.howard.verify.Verdict.HOLDS;
import static dev.howard.verify.Verdict.Result.CANNOT_TELL;
import static dev.howard.verify.Verdict.Result.REFUTED;

import dev.howard.model.Objective.Criterion;
import dev.howard.verify.Witness.Backup;
import dev.howard.verify.Witness.Excess;
import java.util.Arrays;
import java.util.function.IntToDoubleFunction;

/**
 * Checks the bounds on one side, for a process without a horizon. A lower bound is negated, so each is an upper bound: on
 * all policies where that is the better side, and on the certificate's policy where it is the worse.
 *
 * <p>Values {@code w} that no backup raises bound the first n rewards plus the {@code w} that follows. With a discount, that is
 * all. Without one, a policy may end up in a recurrent class, and ranks tell which those can be. If each pair of a class
 * either may lead to a lower rank or is <em>level</em>, with all its next states at its own rank, then all are level: the
 * states of the lowest rank have no way down, and so no way out.
 */
final class Bound {
    private static final double INFINITY = Double.POSITIVE_INFINITY;

    private final DecisionProcess process;
    private final Certificate certificate;
    private final int sign;
    private final Criterion criterion;
    private final double worthOfMissing;
    private final double[] bounds;
    private final Witness values;
    private final Witness potentials;
    private final double[] levels;
    private final double[] distances;

    /** {@code sign} is 1 for the upper bounds, and -1 for the lower ones. */
    Bound(DecisionProcess process, Certificate certificate, int sign) {
        this.process = process;
        this.certificate = certificate;
        this.sign = sign;
        Certificate.WitnessedBounds side = sign > 0 ? certificate.upper : certificate.lower;
        criterion = process.objective.criterion();
        worthOfMissing = sign * process.worthOfMissing;
        bounds = side.bounds();
        values = new Witness(process, side.values(), sign, process::worth);
        potentials = new Witness(process, side.potentials(), sign, node -> 0);
        distances = ranks(side.distances());
        boolean oneLevel = criterion == Criterion.AVERAGE && side.levels().length == 0;
        levels = oneLevel ? new double[0] : ranks(side.levels());
        if (criterion != Criterion.AVERAGE) {
            // Levels are for the states of infinite loss, and leaving those is no way down.
            Arrays.setAll(levels, node -> values.about(node) == -INFINITY ? levels[node] : INFINITY);
        }
    }

    /** For a state in which the process goes on, and whose action is one of its own. */
    Verdict check(int state) {
        double witness = values.about(state);
        double bound = sign * bounds[state];
        if (Double.isNaN(witness) || (witness == INFINITY && bound == INFINITY)) {
            return bound == witness ? HOLDS : flaw(CANNOT_TELL, state, -1, "has no witness");
        }
        // A sum of rewards is no more than the backup of its witness either, which may be the tighter bound.
        Sum beyond = Double.isInfinite(witness) || Double.isInfinite(bound) ? Sum.ZERO : values.plus(-bound, 1, state);
        Sum offset = beyond.signum() > 0 ? beyond : Sum.ZERO;
        boolean fits =
                witness < INFINITY && bound > -INFINITY && (criterion != Criterion.AVERAGE || offset == Sum.ZERO);
        if (witness == -INFINITY ? criterion != Criterion.TOTAL || worthOfMissing > 0 : !fits) {
            return flaw(REFUTED, state, -1, "does not agree with its witness");
        }
        boolean allPolicies = (sign < 0) == process.objective.minimize();
        if (process.isSoft(state)) {
            return checkSoft(state, offset, allPolicies);
        }
        int first = process.mdp.firstPair(state) + (allPolicies ? 0 : (int) certificate.actions[state]);
        int end = first + (allPolicies ? process.actions(state) : 1);
        Verdict verdict = HOLDS;
        for (int pair = first; pair < end && verdict.result() != REFUTED; pair++) {
            verdict = verdict.and(check(state, pair, offset));
        }
        return verdict;
    }

    /** The soft backup is monotone too. A policy's is on the worse side, where its bonus is negated with all else. */
    private Verdict checkSoft(int state, Sum offset, boolean allPolicies) {
        if (!values.allFinite) {
            return flaw(CANNOT_TELL, state, -1, "rests on a state that has none");
        }
        SoftChoice choice = SoftChoice.in(process, state);
        IntToDoubleFunction rise = side -> {
            IntToDoubleFunction advantage = pair -> {
                Excess excess = values.excess(state, pair, sign * process.reward(pair), offset);
                return excess.near() + side * excess.error();
            };
            return allPolicies
                    ? choice.best(advantage, side)
                    : -choice.earned(certificate.shares, pair -> -advantage.applyAsDouble(pair), -side);
        };
        if (rise.applyAsDouble(1) <= 0) {
            return HOLDS;
        }
        return rise.applyAsDouble(-1) > 0
                ? flaw(REFUTED, state, -1, "does not survive a soft backup")
                : judge(state, -1, Backup.BARELY_ABOVE);
    }

    private Verdict check(int state, int pair, Sum offset) {
        if (process.robust
                && criterion != Criterion.DISCOUNTED
                && process.mdp.intervals(pair).stream().anyMatch(each -> each.low() == 0)) {
            return flaw(CANNOT_TELL, state, pair, "rests on a graph that nature can change");
        }
        boolean mayLose = false;
        for (int outcome = 0; !values.allFinite && outcome < process.mdp.outcomes(pair); outcome++) {
            int next = process.next(pair, outcome);
            if (!(values.about(next) < INFINITY)) {
                boolean claimed = process.over[next]
                        || certificate.lower.bounds()[next] == certificate.upper.bounds()[next];
                boolean wrong = claimed && values.about(next) == INFINITY;
                return flaw(wrong ? REFUTED : CANNOT_TELL, state, pair, "leaves out a state that has none");
            }
            mayLose |= values.about(next) == -INFINITY;
        }
        if (values.about(state) == -INFINITY) {
            return checkLoss(state, pair);
        }
        return mayLose
                ? HOLDS
                : criterion == Criterion.AVERAGE ? checkGain(state, pair) : checkSum(state, pair, offset);
    }

    /**
     * Where missing the target is infinitely good, no class may be recurrent. Where it is worth 0, a class with a backup that
     * falls loses without limit, and in any other the rewards from s to t add up to {@code w(s) - w(t)}.
     */
    private Verdict checkSum(int state, int pair, Sum offset) {
        Backup backup = values.compare(state, pair, sign * process.reward(pair), offset);
        boolean falls = backup == Backup.BELOW && worthOfMissing == 0;
        if (backup == Backup.ABOVE || criterion == Criterion.DISCOUNTED || worthOfMissing < 0 || falls) {
            return judge(state, pair, backup);
        }
        int slope = slope(distances, state, pair);
        return slope < 0
                        || (slope == 0
                                && worthOfMissing == 0
                                && values.plus(0, 1, state).signum() >= 0)
                ? judge(state, pair, backup)
                : flaw(REFUTED, state, pair, "does not hold for a policy that goes on for ever");
    }

    /** The expected gain does not rise, and a recurrent class earns no more: {@code r + P h - h <= gain} (Odoni). */
    private Verdict checkGain(int state, int pair) {
        Verdict expected = values.allEqual ? HOLDS : judge(state, pair, values.compare(state, pair, 0, Sum.ZERO));
        return expected.and(checkRecurrent(state, pair, values.plus(0, -1, state), Backup.EQUAL));
    }

    /** The process may stay among such states for ever, and then loses: by missing the target, or by its rewards. */
    private Verdict checkLoss(int state, int pair) {
        if (worthOfMissing < 0 && slope(levels, state, pair) <= 0) {
            return HOLDS;
        }
        return checkRecurrent(state, pair, Sum.ZERO, slope(distances, state, pair) < 0 ? Backup.EQUAL : Backup.BELOW);
    }

    /** Unless a pair descends, it is level, and {@code r + offset + P h} compares with {@code h} as given, or lower. */
    private Verdict checkRecurrent(int state, int pair, Sum offset, Backup most) {
        int slope = slope(levels, state, pair);
        if (slope != 0) {
            return slope < 0 ? HOLDS : flaw(REFUTED, state, pair, "has ranks that do not fit the model");
        }
        for (int outcome = -1; !potentials.allFinite && outcome < process.mdp.outcomes(pair); outcome++) {
            if (!Double.isFinite(potentials.about(outcome < 0 ? state : process.next(pair, outcome)))) {
                return flaw(CANNOT_TELL, state, pair, "has no relative values to prove it");
            }
        }
        Backup backup = potentials.compare(state, pair, sign * process.reward(pair), offset);
        return judge(state, pair, most == Backup.BELOW && backup != most ? Backup.ABOVE : backup);
    }

    /** -1 if a pair may lead to a lower rank, 0 if it is level, and otherwise 1. Without ranks, all are level. */
    private int slope(double[] ranks, int state, int pair) {
        boolean level = true;
        for (int outcome = 0; ranks.length > 0 && outcome < process.mdp.outcomes(pair); outcome++) {
            double rank = ranks[process.next(pair, outcome)];
            if (rank < ranks[state]) {
                return -1;
            }
            level &= rank == ranks[state];
        }
        return level ? 0 : 1;
    }

    /** By node, a finite rank; the lowest is for those at which the process is over. */
    private double[] ranks(double[] given) {
        double[] ranks = new double[criterion == Criterion.DISCOUNTED ? 0 : process.nodes];
        Arrays.setAll(ranks, node -> process.over[node] ? -1 : given.length == 0 ? 0 : Math.max(0, (int) given[node]));
        return ranks;
    }

    private Verdict judge(int state, int pair, Backup backup) {
        return switch (backup) {
            case BELOW, EQUAL -> HOLDS;
            case BARELY_ABOVE -> flaw(CANNOT_TELL, state, pair, "holds only up to the rounding of the model's numbers");
            case ABOVE -> flaw(REFUTED, state, pair, "does not survive a backup by this action");
        };
    }

    private Verdict flaw(Verdict.Result result, int state, int pair, String predicate) {
        return process.flaw(result, state, pair, (sign > 0 ? "the upper bound " : "the lower bound ") + predicate);
    }
}
