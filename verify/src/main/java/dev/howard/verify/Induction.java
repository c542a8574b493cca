package dev.howard.verify;

import dev.howard.model.Mdp;
import dev.howard.verify.Verdict.Result;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** Checks the bounds for a finite horizon, by a pass of backward induction for each step. Costs are negated. */
final class Induction {
    /** That of the step at hand, and in the end of the first. */
    private DecisionProcess process;

    private final Certificate certificate;
    private final int sign;
    private final int steps;

    // These back up the bounds with one step fewer to go: the upper ones, and minus the lower ones.
    private Ceiling above;
    private Ceiling below;

    private record Interval(double least, double most) {}

    /** {@code first} is the process of the model's first step. */
    Induction(Mdp<?, ?> model, DecisionProcess first, Certificate certificate) {
        this.certificate = certificate;
        sign = first.objective.minimize() ? -1 : 1;
        steps = first.objective.horizon().orElseThrow();
        List<DecisionProcess> stages = IntStream.range(0, model.steps().orElse(1))
                .mapToObj(step -> step == 0 ? first : new DecisionProcess(model.atStep(step), certificate.objective))
                .toList();
        double[] upper = new double[first.nodes];
        double[] lower = new double[first.nodes];
        Arrays.setAll(
                upper,
                node -> sign
                        * (stages.stream().allMatch(stage -> stage.over[node])
                                ? first.worth(node)
                                : certificate.finalValues[node]));
        Arrays.setAll(lower, node -> -upper[node]);
        for (int step = Math.max(0, steps - 1); ; step--) {
            process = stages.get(model.steps().isPresent() ? step : 0);
            above = new Ceiling(process, upper.clone(), sign);
            below = new Ceiling(process, lower.clone(), -sign);
            if (step == 0) {
                break;
            }
            process.eachState().forEach(state -> {
                double worth = sign * process.worth(state);
                Interval optimum = process.over[state] ? new Interval(worth, worth) : optimum(state);
                upper[state] = optimum.most;
                lower[state] = -optimum.least;
            });
        }
    }

    /** For a state in which the process goes on, and whose action is one of its own. */
    Verdict check(int state) {
        Interval optimum = optimum(state);
        Interval earned = earned(state);
        double lower = sign * (sign > 0 ? certificate.lower : certificate.upper).bounds()[state];
        double upper = sign * (sign > 0 ? certificate.upper : certificate.lower).bounds()[state];
        if (optimum.least > upper || earned.most < lower) {
            return process.flaw(Result.REFUTED, state, -1, "the optimum, or what the action earns, is out of bounds");
        }
        return lower <= earned.least && optimum.most <= upper
                ? Verdict.HOLDS
                : process.flaw(Result.CANNOT_TELL, state, -1, "the bounds are tighter than the rounding of the steps");
    }

    private Interval optimum(int state) {
        if (steps == 0 || !process.isSoft(state)) {
            return of(state, best(state));
        }
        SoftChoice choice = SoftChoice.in(process, state);
        return new Interval(choice.best(pair -> least(state, pair), -1), choice.best(pair -> most(state, pair), 1));
    }

    /** By the certificate's first move, and the best ones after it. */
    private Interval earned(int state) {
        if (steps == 0 || !process.isSoft(state)) {
            return of(state, process.mdp.firstPair(state) + (int) certificate.actions[state]);
        }
        SoftChoice choice = SoftChoice.in(process, state);
        return new Interval(
                choice.earned(certificate.shares, pair -> least(state, pair), -1),
                choice.earned(certificate.shares, pair -> most(state, pair), 1));
    }

    private Interval of(int state, int pair) {
        return new Interval(least(state, pair), most(state, pair));
    }

    private int best(int state) {
        int best = process.mdp.firstPair(state);
        double most = Double.NEGATIVE_INFINITY;
        for (int pair = best; pair < process.mdp.firstPair(state + 1); pair++) {
            double q = above.of(pair, sign * process.reward(pair));
            best = q > most ? pair : best;
            most = q > most ? q : most;
        }
        return best;
    }

    private double most(int state, int pair) {
        return ceiling(above, sign, state, pair);
    }

    private double least(int state, int pair) {
        return -ceiling(below, -sign, state, pair);
    }

    private double ceiling(Ceiling side, int direction, int state, int pair) {
        double q = steps == 0
                ? direction * certificate.finalValues[state]
                : side.of(pair, direction * process.reward(pair));
        return process.reach ? Math.min(q, Math.max(0, direction)) : q;
    }
}
