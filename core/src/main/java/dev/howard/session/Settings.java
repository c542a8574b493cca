package dev.howard.session;

import static dev.howard.model.ModelException.require;

import dev.howard.method.Evaluation;
import dev.howard.method.Method;
import dev.howard.method.Round;
import dev.howard.model.Limit;
import dev.howard.model.Mdp;
import dev.howard.model.ModelException;
import dev.howard.model.Objective;
import dev.howard.model.Objective.Criterion;
import dev.howard.model.Policy;
import dev.howard.run.Monitor;
import dev.howard.run.Run;
import dev.howard.solve.Deadline;
import dev.howard.solve.Milestone;
import dev.howard.solve.Solver;
import dev.howard.sparse.Vectors;
import dev.howard.sparse.WorkerPool;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.function.IntToDoubleFunction;
import java.util.function.ObjIntConsumer;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;

/** What a {@link Solver} has been told. It changes only a fresh copy, so each solver is immutable. */
public final class Settings<S, A> implements Cloneable {
    private static final int DEFAULT_SWEEPS = 20;

    /** Values up to this size leave room for any sum of them. */
    static final double MAX_START_VALUE = 1e250;

    public Method method = Method.AUTO;
    public Evaluation evaluation = Evaluation.AUTO;

    /** 0 until it is set. */
    public int sweeps;

    public double tolerance = 1e-6;
    public int threads = Runtime.getRuntime().availableProcessors();
    public long maxRounds = Long.MAX_VALUE;
    public long maxNanos = Long.MAX_VALUE;
    public Deadline deadline = Deadline.NONE;
    public Consumer<Round> watcher = round -> {};
    public List<Limit> limits = List.of();

    /** Where the limits hold from; if there are none, the model says. */
    public List<S> limitStarts = List.of();

    public @Nullable Policy<S, A> startPolicy;
    public @Nullable ToDoubleFunction<? super S> startValues;
    public @Nullable NumberedSolution<S, A> startSolution;
    public @Nullable List<S> order;
    public @Nullable ToDoubleFunction<? super S> finalValues;
    public @Nullable Milestone milestone;
    public @Nullable IntFunction<Mdp<S, A>> laterModels;
    public @Nullable ObjIntConsumer<List<@Nullable A>> stepWatcher;
    public @Nullable ObjIntConsumer<double[]> shareWatcher;

    /** A copy with a change. */
    @SuppressWarnings("unchecked")
    public Settings<S, A> with(Consumer<Settings<S, A>> change) {
        try {
            Settings<S, A> copy = (Settings<S, A>) super.clone();
            change.accept(copy);
            return copy;
        } catch (CloneNotSupportedException e) {
            throw new AssertionError(e);
        }
    }

    /** The defaults, but for what also holds after a solve. If a solution kept all, a warm start would keep all before it in memory. */
    Settings<S, A> lasting() {
        Settings<S, A> kept = new Settings<>();
        kept.threads = threads;
        kept.deadline = deadline;
        kept.finalValues = finalValues;
        return kept;
    }

    /** For a solve whose amounts are the caller's times a factor. It has threads of its own, and so must be closed. */
    public Run run(Method chosen, double factor) {
        long nanos = Math.min(maxNanos, deadline.left().toNanos());
        Monitor monitor = new Monitor(maxRounds, nanos, 1 / Math.abs(factor), watcher);
        WorkerPool pool = new WorkerPool(threads);
        return new Run(chosen, evaluation, sweeps == 0 ? DEFAULT_SWEEPS : sweeps, pool, monitor, /* reported= */ true);
    }

    /** By state, the values to start from, or with a horizon the final ones: checked, and times a factor. Null if none were given. */
    @Nullable
    IntToDoubleFunction firstValues(Mdp<S, A> mdp, double factor) {
        ToDoubleFunction<? super S> function = finalValues != null ? finalValues : startValues;
        if (function == null) {
            return startSolution == null ? null : startSolution.startValues(mdp, factor);
        }
        return number -> {
            S state = mdp.states().get(number);
            double given = function.applyAsDouble(state);
            double value = finalValues == null && Double.isInfinite(given) ? 0 : Vectors.product(factor, given);
            if (!(Math.abs(value) <= MAX_START_VALUE)) {
                throw new ModelException("the " + (finalValues != null ? "final" : "start") + " value of state '"
                        + state + "' is " + given + "; it must be a number within " + MAX_START_VALUE + " of 0");
            }
            return value;
        };
    }

    /** Whether a policy, values or a solution were given to start from. */
    boolean hasStart() {
        return startPolicy != null || startValues != null || startSolution != null;
    }

    /** The method for evaluating one policy: a named evaluation goes to the end in one round. */
    Method methodForEvaluating() {
        return method == Method.AUTO && evaluation != Evaluation.AUTO ? Method.POLICY : method;
    }

    /** Refuses settings that contradict each other or the objective, rather than ignore them. */
    public void check(Objective objective) {
        boolean bySweeps = evaluation == Evaluation.SWEEP || evaluation == Evaluation.IN_PLACE;
        require(sweeps == 0 || method == Method.MODIFIED, "a number of sweeps goes with the method 'modified'");
        require(order == null || method == Method.ASYNC, "an order of states goes with the method 'async'");
        require(
                method != Method.MODIFIED || bySweeps || evaluation == Evaluation.AUTO,
                "the method 'modified' evaluates by sweeps: use the evaluation 'sweep' or 'in-place', or the method 'policy'");
        require(
                (method != Method.VALUE && method != Method.ASYNC) || evaluation == Evaluation.AUTO,
                "the methods 'value' and 'async' have no evaluation to choose: leave it out, or use the method 'policy'");
        if (!limits.isEmpty()) {
            require(
                    objective.criterion() != Criterion.REACH,
                    "limits are on sums of rewards, and the reach criterion has none: use the total criterion, with a reward for entering the target");
            require(
                    objective.horizon().isEmpty(),
                    "within limits and a horizon, the best policy mixes by step, which howard lacks: make the step part of the state");
            require(
                    !objective.isSoft(),
                    "howard has no proof for limits together with a temperature: leave out one of them");
        }
        if (objective.horizon().isPresent()) {
            require(
                    (method == Method.AUTO || method == Method.VALUE) && evaluation == Evaluation.AUTO,
                    "a finite horizon is solved by backward induction, which is the method 'value': leave out the"
                            + " method and the evaluation");
            require(
                    !hasStart(),
                    "a finite horizon is solved backwards from its final values, and takes no policy or values to start from");
            require(
                    finalValues == null || objective.criterion() != Criterion.REACH,
                    "the reach criterion takes no final values");
            require(
                    milestone == null || laterModels == null,
                    "a solve cannot be resumed with laterModels; give the model steps of its own");
        } else {
            require(milestone == null, "only a finite horizon is resumed from a milestone");
            require(
                    finalValues == null && laterModels == null && stepWatcher == null && shareWatcher == null,
                    "final values, and a model or a policy for each step, need a horizon");
            require(
                    !objective.isSoft() || (method == Method.AUTO && evaluation == Evaluation.AUTO),
                    "soft choices are solved by Newton's method: leave out the method and the evaluation");
        }
        if (objective.criterion() == Criterion.AVERAGE) {
            require(
                    method != Method.ASYNC && evaluation != Evaluation.IN_PLACE,
                    "updates in place do not converge under the average criterion: use another method or evaluation");
            require(
                    !bySweeps || method == Method.MODIFIED,
                    "under the average criterion sweeps never finish an evaluation: use them with the method 'modified'");
        }
    }
}
