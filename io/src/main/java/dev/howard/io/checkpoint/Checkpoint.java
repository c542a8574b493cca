package dev.howard.io.checkpoint;

import dev.howard.io.data.Summary;
import dev.howard.method.Status;
import dev.howard.model.Mdp;
import dev.howard.model.ModelException;
import dev.howard.model.Objective;
import dev.howard.solve.Solution;
import dev.howard.solve.Solver;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.temporal.ChronoUnit;

/**
 * Solves in slices of time, saves the policy and its values after each, and goes on from the file if there is one. The
 * file is replaced all at once. No bound is taken from it, unless there is a horizon: the file then has the bounds from the step
 * that was reached, and those of the answer rest on them.
 *
 * @param file stays when the solve is done, so that repeating it is quick
 * @param modelName what messages call the model; it is told from others by its content
 * @param interval the first slice. One that does not halve the bound is followed by one twice as long, so that work which
 *     cannot be saved half-way, such as graph analysis or an elimination, gets done
 * @param timeLimit for all slices together, in place of the solver's own
 * @param maxRounds for all slices together, in place of the solver's own
 */
public record Checkpoint(Path file, String modelName, Duration interval, Duration timeLimit, long maxRounds) {
    /** As good as no limit on time. */
    public static final Duration FOR_EVER = ChronoUnit.CENTURIES.getDuration();

    /** The usual first slice. */
    public static final Duration INTERVAL = Duration.ofSeconds(30);

    /** @throws ModelException if the interval is not positive, or the name is that of a packed file */
    public Checkpoint {
        if (interval.isNegative() || interval.isZero()) {
            throw new ModelException("the time between checkpoints must be above 0");
        }
        if (file.toString().matches("(?is).*\\.(gz|xz)")) {
            throw new ModelException("a checkpoint is not packed; give " + file + " another ending");
        }
    }

    /** With the usual interval, and no limits. */
    public Checkpoint(Path file, String modelName) {
        this(file, modelName, INTERVAL, FOR_EVER, Long.MAX_VALUE);
    }

    /**
     * Solves, or goes on solving. The answer's rounds are those of the last slice.
     *
     * @param solver for this model and this objective
     * @throws ModelException if the objective has limits, or a temperature and no horizon, or if or the file is damaged or belongs to another model or
     *     objective. It is then left as it is
     */
    public <S, A> Solution<S, A> solve(Mdp<S, A> mdp, Objective objective, Solver<S, A> solver) {
        boolean overHorizon = objective.on(mdp).horizon().isPresent();

        if ((objective.isSoft() && !overHorizon) || !solver.limits().isEmpty()) {
            throw new ModelException(
                    "a checkpoint holds one action for each state, and so no soft choices and no limits."
                            + " Leave it out; to go on later, save the answer and start from its values");
        }
        if (overHorizon && !mdp.store()) {
            throw new ModelException(
                    "a checkpoint of a horizon needs a model that fits in memory; allow a larger heap, or leave it out");
        }
        long started = System.nanoTime();
        Snapshot<S, A> snapshot = new Snapshot<>(mdp, objective.on(mdp), modelName);
        Solver<S, A> next = Files.exists(file) ? snapshot.resume(file, solver) : solver;
        Duration slice = interval;
        long rounds = maxRounds;
        for (double bound = Double.POSITIVE_INFINITY; ; ) {
            Duration left = timeLimit.minusNanos(System.nanoTime() - started);
            boolean last = left.compareTo(slice) <= 0;
            Solution<S, A> solution = next.timeLimit(!last ? slice : left.isNegative() ? Duration.ZERO : left)
                    .maxRounds(Math.max(1, rounds))
                    .solve();
            snapshot.write(file, solution);
            if (last || solution.status() != Status.TIME_LIMIT) {
                return solution;
            }
            double reached = Summary.bound(solution);
            slice = overHorizon || reached < bound / 2 ? slice : slice.multipliedBy(2);
            bound = Math.min(bound, reached);
            rounds -= solution.rounds().size();
            next = overHorizon
                    ? solution.milestone().map(solver::resume).orElse(solver)
                    : solver.startFrom(solution.policy()).startValues(solution::value);
        }
    }
}
