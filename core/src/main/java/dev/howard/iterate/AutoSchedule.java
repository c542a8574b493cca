package dev.howard.iterate;

import static dev.howard.sparse.Choices.NONE;

import dev.howard.evaluate.Accuracy;
import dev.howard.evaluate.Evaluator.Effort;
import dev.howard.graph.Graph;
import dev.howard.operator.GreedyBackup;
import dev.howard.operator.Guess;
import dev.howard.operator.StoredOperator;
import dev.howard.run.Run;
import dev.howard.sparse.Choices;
import dev.howard.sparse.ProblemKind;
import dev.howard.sparse.ValueOrder;
import dev.howard.sparse.Vectors;
import java.util.Arrays;

/**
 * The default method: inexact policy iteration, which evaluates only as far as the next improvement can use. Where values must
 * travel far, it also tries a backward search for a first policy, and Gauss-Seidel improvement. No bound rests on any of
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
        costInPlace =
                (double) (choices.pairs() + choices.transitions()) / (choices.pairs() + (long) choices.rows.entries());
        maySearch = !operator.guess.informed()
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
        boolean mayChange = operator.policyIsNew && choices.hasChoice;
        double reduction = mayChange ? shareToLeave(changedByPass, progress) : Accuracy.FINEST_REDUCTION;
        Effort effort = operator.evaluate(rule.accuracy(reduction, 0.5));
        if (!effort.reached() && maySearch) {
            maySearch = false;
            searchBackwards(operator.guess);
            operator.policyIsNew = true;
            rule.observe(operator.residual());
            return effort.sweeps() + evaluate(changedByPass, progress);
        }
        if (mayChange && (inPlacePays || isProgressSlow())) {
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
        changedInPlace = operator.improveInPlace(order, rule::tie);
        Vectors.reverse(order);
        changedInPlace += operator.improveInPlace(order, rule::tie);
    }

    /**
     * A first policy for a model in which values must travel far, where improvement would carry them only a few steps in each
     * round. It searches breadth first and backwards from the states with the best values, along each action's likeliest move, and
     * backs each state up as it meets it.
     */
    private void searchBackwards(Guess guess) {
        Graph into = likeliestMoves().reversed(choices.states);
        int[] order = into.breadthFirst(ValueOrder.descending(guess.values(), run.pool()));
        Arrays.fill(guess.values(), Double.NaN);
        int[] before = guess.policy().clone();
        Arrays.fill(guess.policy(), NONE);
        GreedyBackup greedy = GreedyBackup.withUnknownValues(operator.damped(), guess);
        for (int state : order) {
            guess.values()[state] = greedy.apply(state);
            // After an overflow, no action is the best.
            guess.policy()[state] = guess.policy()[state] == NONE ? before[state] : guess.policy()[state];
        }
    }

    /** The graph has no loops, and few repeated edges. */
    private Graph likeliestMoves() {
        int[] moves = new int[choices.pairs()];
        run.pool().forEachItem(choices.states, choices.transitions(), state -> {
            for (int pair = choices.firstPair[state]; pair < choices.firstPair[state + 1]; pair++) {
                moves[pair] = likeliestMove(state, pair);
            }
        });
        int[] start = new int[choices.states + 1];
        int edges = 0;
        for (int state = 0; state < choices.states; state++) {
            for (int pair = choices.firstPair[state]; pair < choices.firstPair[state + 1]; pair++) {
                if (moves[pair] != state && (edges == start[state] || moves[edges - 1] != moves[pair])) {
                    moves[edges++] = moves[pair];
                }
            }
            start[state + 1] = edges;
        }
        return new Graph(start, moves);
    }

    private int likeliestMove(int state, int pair) {
        int move = state;
        double chance = 0;
        for (int k = choices.begin(pair), end = choices.end(pair); k < end; k++) {
            if (choices.rows.probability[k] > chance && choices.rows.column[k] != state) {
                chance = choices.rows.probability[k];
                move = choices.rows.column[k];
            }
        }
        return move;
    }
}
