package dev.howard.iterate;

import dev.howard.certify.Residual;
import dev.howard.evaluate.Accuracy;
import dev.howard.evaluate.Evaluator.Effort;
import dev.howard.method.Method;
import dev.howard.method.Round;
import dev.howard.operator.Backups;
import dev.howard.operator.Guess;
import dev.howard.run.Run;
import dev.howard.sparse.Choices;
import dev.howard.sparse.SparseProblem;
import dev.howard.sparse.ValueOrder;
import dev.howard.sparse.Vectors;

/**
 * The one loop: evaluate the policy, improve it greedily, and stop when the goal is met. The methods differ only in how
 * far they evaluate.
 */
final class PolicyIteration {
    /** The most of the residual that an inexact evaluation leaves. */
    private static final double ROUGH = 0.1;

    /** The same where nothing bounds the error that a residual stands for: without a discount or an end. */
    private static final double ROUGH_WITHOUT_END = 0.01;

    /** The most that one call of an evaluator is asked for. */
    private static final double FINE = 1e-6;

    /** Up to this many states, rounds are too cheap to be worth saving. */
    private static final int SMALL = 64;

    private final SparseProblem problem;
    private final Guess guess;
    private final StoppingRule goal;
    private final Run run;
    private final Backups bellman;
    private final Corrector corrector;
    private final StallDetector patience = new StallDetector();

    /** By state, the action value of the policy, and that minus the state's value. */
    private final double[] backup;

    private final double[] change;

    private int changed;
    private int changedByPass;

    /** Whether improving in place, when it was last done, changed more states than a plain pass had. */
    private boolean carries;

    private long allSweeps;
    private boolean mayScout;
    private int roundsSinceCheck;
    private double distanceAtCheck = Double.POSITIVE_INFINITY;

    PolicyIteration(SparseProblem problem, Guess guess, StoppingRule goal, Run run) {
        this.problem = problem;
        this.guess = guess;
        this.goal = goal;
        this.run = run;
        bellman = new Backups(problem, run.pool());
        corrector = new Corrector(problem, run);
        backup = new double[problem.states()];
        change = new double[problem.states()];
        mayScout = !guess.informed && costInPlace() < 3 && problem.states() > SMALL;
    }

    /** Runs until the goal is met, rounding halts it or a limit is reached, and returns the policy's action values. */
    double[] run() {
        return run(Integer.MAX_VALUE);
    }

    /** Also gives up after so many rounds in a row that got no nearer. */
    double[] run(int idleRounds) {
        boolean hasPolicy = hasPolicy();
        if (hasPolicy) {
            follow();
        }
        while (true) {
            long sweeps = hasPolicy || run.method() == Method.ASYNC ? evaluate() : 0;
            Residual residual = improve();
            hasPolicy = true;
            allSweeps += sweeps;
            run.report(new Round(changed, sweeps, residual.change().size(), goal.bound()));
            if (isFinished() || isIdle(idleRounds) || run.mustStop()) {
                return backup;
            }
        }
    }

    /** While many states still change, a distance that has risen is no sign that it will stay. */
    private boolean isIdle(int rounds) {
        return patience.idle() >= (changedByPass > problem.states() / 100 ? 4L * rounds : rounds);
    }

    private boolean isFinished() {
        boolean stalled = patience.isStalled(goal, guess, change);
        if (!goal.isMet()) {
            return stalled;
        }
        // The textbook stops when no action changes. Changes that go on without any gain are rounding.
        return run.method() != Method.POLICY || changed == 0 || (stalled && patience.idle() > 0);
    }

    /** Returns the sweeps made. */
    private long evaluate() {
        boolean policyIsNew = changed > 0 || allSweeps == 0;
        changed = 0;
        return switch (run.method()) {
            case AUTO -> evaluateRoughly(policyIsNew);
            case POLICY -> evaluateFully();
            case MODIFIED, VALUE -> correct(Accuracy.UNLIMITED, policyIsNew).sweeps();
            case ASYNC -> updateInPlace();
        };
    }

    private Residual improve() {
        Backups.Pass pass = bellman.improve(guess.values, guess.policy, goal::tie, backup);
        changedByPass = pass.changed();
        changed += changedByPass;
        return observe(pass.forgone());
    }

    /**
     * Until the error of the values is below a {@linkplain StoppingRule#tie tie}, where doubles allow. Each change of action is
     * then a true gain, so no policy comes twice.
     */
    private long evaluateFully() {
        double fraction = !hasChoice() ? 0.5 : problem.leak() > 0 ? problem.leak() / 16 : 1e-3;
        // A policy with several gains has no relative values to converge to: the damped ones are what improves it.
        boolean once = isEndless();
        StallDetector progress = new StallDetector();
        long sweeps = 0;
        while (!goal.isEvaluated(fraction) && !run.monitor().isOutOfTime()) {
            sweeps += correct(goal.accuracy(FINE, fraction, change), sweeps == 0 && (!once || patience.idle() < 2))
                    .sweeps();
            follow();
            if (once || progress.isStalled(goal, guess, change)) {
                break;
            }
        }
        return sweeps;
    }

    /** Only as far as the next improvement can use. */
    private long evaluateRoughly(boolean policyIsNew) {
        if (goal.isMet()) {
            return 0;
        }
        double reduction = policyIsNew && hasChoice() ? roughness() : FINE;
        Effort effort = correct(goal.accuracy(reduction, 0.5, change), policyIsNew);
        if (!effort.reached() && mayScout && hasChoice()) {
            mayScout = false;
            BackwardSearch.survey(corrector.damped(), guess, run.pool());
            follow();
            return effort.sweeps() + evaluateRoughly(true);
        }
        if (policyIsNew && (carries || isCreeping())) {
            improveAlongValues();
            carries = changed > changedByPass;
        }
        return effort.sweeps();
    }

    /**
     * The share of the residual to leave: no more than the share of the states that changed, as the end is then near. A
     * few states with a huge residual must not excuse errors that would undo what earlier rounds found, and a loop that
     * gains nothing ends up evaluating exactly.
     */
    private double roughness() {
        double most = isEndless() ? ROUGH_WITHOUT_END : ROUGH;
        double share =
                Math.min(Math.scalb(most, -Math.max(0, patience.idle() - 2)), 0.1 * patience.least() / goal.distance());
        return Math.max(FINE, changedByPass == 0 ? share : Math.min(share, (double) changedByPass / problem.states()));
    }

    /** Whether rounds as costly as {@link #improveAlongValues} have gone by with little to show. */
    private boolean isCreeping() {
        if (++roundsSinceCheck < 3 * costInPlace() || !hasChoice()) {
            return false;
        }
        boolean creeping = goal.distance() > 0.1 * distanceAtCheck;
        roundsSinceCheck = 0;
        distanceAtCheck = goal.distance();
        return creeping;
    }

    /** What a pass that cannot share rows costs, as a multiple of one that can. */
    private double costInPlace() {
        Choices choices = problem.choices();
        return (double) (choices.pairs() + choices.transitions()) / (choices.pairs() + (long) choices.rows.entries());
    }

    /** Improving in place, down the values and up again, carries a gain along a whole path in one round. */
    private void improveAlongValues() {
        int[] order = ValueOrder.descending(guess.values, run.pool());
        improveInPlace(order);
        Vectors.reverse(order);
        improveInPlace(order);
    }

    /** A long run makes several sweeps for each check of the bounds, and so overshoots by at most 1%. */
    private long updateInPlace() {
        int[] order = guess.order == null ? Vectors.identity(problem.states()) : guess.order;
        long sweeps = 0;
        do {
            improveInPlace(order);
        } while (++sweeps <= allSweeps / 100 && !run.monitor().isOutOfTime());
        return sweeps;
    }

    private void improveInPlace(int[] order) {
        changed += bellman.improveInTurn(guess.values, guess.policy, goal::tie, guess.values, order, corrector.gain());
    }

    private Effort correct(Accuracy accuracy, boolean policyIsNew) {
        return corrector.correct(guess.values, bellman.rowsOf(guess.policy), backup, change, accuracy, policyIsNew);
    }

    private void follow() {
        bellman.follow(guess.values, guess.policy, backup);
        observe(0);
    }

    private Residual observe(double forgone) {
        Residual residual = Residual.measure(problem, guess.values, backup, forgone, change, run.pool());
        goal.observe(residual, backup, change);
        return residual;
    }

    private boolean isEndless() {
        return problem.leak() == 0 && !problem.choices().mayEnd;
    }

    private boolean hasChoice() {
        return problem.choices().hasChoice;
    }

    private boolean hasPolicy() {
        for (int state = 0; state < problem.states(); state++) {
            if (guess.policy[state] == Choices.NONE && !problem.choices().isTerminal(state)) {
                return false;
            }
        }
        return true;
    }
}
