package dev.howard.iterate;

import dev.howard.evaluate.Accuracy;
import dev.howard.evaluate.Evaluator.Effort;
import dev.howard.operator.StoredOperator;
import dev.howard.run.Run;
import dev.howard.sparse.Choices;
import dev.howard.sparse.ProblemKind;
import dev.howard.sparse.Range;
import dev.howard.sparse.ValueOrder;
import dev.howard.sparse.Vectors;
import org.jspecify.annotations.Nullable;

/**
 * The default method: inexact policy iteration, which evaluates only as far as the next improvement can use. Where values must
 * travel far, it also tries a {@link BackwardSearch} for a first policy, and Gauss-Seidel improvement. No bound rests on any of
 * this.
 */
final class AutoSchedule implements Schedule {
    /** The largest share of the residual that an evaluation leaves. */
    private static final double MOST_LEFT = 0.1;

    /** The same for an average, where nothing bounds the error that a residual stands for. */
    private static final double MOST_LEFT_FOR_AVERAGE = 0.01;

    /** With fewer states, rounds are too cheap to be worth saving. */
    private static final int LEAST_STATES_FOR_SEARCH = 65;

    private final StoredOperator operator;
    private final Choices choices;
    private final StoppingRule rule;
    private final Run run;
    private final int mostIdleRounds;

    /** What a pass that cannot share rows costs, as a multiple of one that can. */
    private final double costInPlace;

    /** Only without a discount can a border have far to go. */
    private final @Nullable BorderPush border;

    private boolean maySearch;

    /** The changes of action that Gauss-Seidel improvement made in the last round. */
    private long changedInPlace;

    /** Whether that, when it was last done, changed more states than a plain pass had. */
    private boolean inPlacePays;

    private int roundsSinceCheck;
    private double distanceAtCheck = Double.POSITIVE_INFINITY;

    AutoSchedule(StoredOperator operator, StoppingRule rule, Run run, int mostIdleRounds) {
        this.operator = operator;
        this.choices = operator.problem.choices();
        this.rule = rule;
        this.run = run;
        this.mostIdleRounds = mostIdleRounds;
        border = operator.problem.kind() instanceof ProblemKind.ShortestPath ? new BorderPush(operator) : null;

        costInPlace =
                (double) (choices.pairs() + choices.transitions()) / (choices.pairs() + (long) choices.rows.entries());
        // Without a discount, the search would take a reward to come again and again.
        maySearch = !operator.guess.informed()
                && (border == null
                        || Range.of(choices.reward, 0, choices.pairs()).high() <= 0)
                && choices.hasChoice
                && costInPlace < 3
                && choices.states >= LEAST_STATES_FOR_SEARCH;
    }

    @Override
    public long evaluate(long changed, StallDetector progress) {
        long changedByPass = changed - changedInPlace;
        changedInPlace = 0;
        if (!operator.hasPolicy() || rule.isMet()) {
            return 0;
        }
        boolean pushed = border != null && border.push(changedByPass);
        if (pushed) {
            rule.observe(operator.residual());
        }
        boolean mayChange = operator.policyIsNew && choices.hasChoice;
        double reduction = mayChange ? shareToLeave(changedByPass, progress) : Accuracy.FINEST_REDUCTION;
        Effort effort = operator.evaluate(rule.accuracy(reduction, 0.5));
        if (!effort.reached() && maySearch) {
            maySearch = false;
            new BackwardSearch(operator.damped(), run.pool()).overwrite(operator.guess);

            operator.policyIsNew = true;
            rule.observe(operator.residual());
            return effort.sweeps() + evaluate(changedByPass, progress);
        }

        if (mayChange && !pushed && (inPlacePays || isProgressSlow())) {
            improveInOrderOfValue();
            inPlacePays = changedInPlace > changedByPass;
        }
        return effort.sweeps();
    }

    /** While many states still change, a distance that has risen is no sign that it will stay. */
    @Override
    public boolean isFinished(StoppingRule stoppingRule, long changed, StallDetector progress) {
        boolean manyChange = changed - changedInPlace > choices.states / 100;
        return Schedule.super.isFinished(rule, changed, progress)
                || progress.idle() >= (manyChange ? 4L : 1L) * mostIdleRounds;
    }

    /**
     * The share of the residual to leave: no more than the share of the states that changed, as the end is then near. A
     * few states with a huge residual must not excuse errors that would undo what earlier rounds found, and a loop that
     * makes no progress ends up evaluating exactly.
     */
    private double shareToLeave(long changed, StallDetector progress) {
        double most = operator.problem.kind() instanceof ProblemKind.Average ? MOST_LEFT_FOR_AVERAGE : MOST_LEFT;
        double share = Math.min(progress.tightened(most), 0.1 * progress.least() / rule.distance());
        return Math.max(
                Accuracy.FINEST_REDUCTION, changed == 0 ? share : Math.min(share, (double) changed / choices.states));
    }

    /** Whether rounds as costly as {@link #improveInOrderOfValue} have gone by without shrinking the residual tenfold. */
    private boolean isProgressSlow() {
        if (++roundsSinceCheck < 3 * costInPlace) {
            return false;
        }
        boolean slow = rule.distance() > 0.1 * distanceAtCheck;
        roundsSinceCheck = 0;
        distanceAtCheck = rule.distance();
        return slow;
    }

    /** Gauss-Seidel improvement, with the states sorted by value, down and then up. It can change a whole path in one round. */
    private void improveInOrderOfValue() {
        int[] order = ValueOrder.descending(operator.guess.values(), run.pool());
        changedInPlace = operator.improveInParts(order, rule::tie);
        Vectors.reverse(order);
        changedInPlace += operator.improveInParts(order, rule::tie);
    }
}
