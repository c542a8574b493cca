package dev.howard.solve;

import dev.howard.method.Evaluation;
import dev.howard.method.Method;
import dev.howard.method.Round;
import dev.howard.model.Mdp;
import dev.howard.model.ModelException;
import dev.howard.model.Objective;
import dev.howard.model.Objective.Criterion;
import dev.howard.model.Policy;
import dev.howard.run.Monitor;
import dev.howard.run.Run;
import dev.howard.sparse.WorkerPool;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.function.ObjIntConsumer;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;

/** What a {@link Solver} has been told. It changes only a fresh copy, so each solver is immutable. */
final class Settings<S, A> implements Cloneable {
    private static final int DEFAULT_SWEEPS = 20;

    Method method = Method.AUTO;
    Evaluation evaluation = Evaluation.AUTO;

    /** 0 until it is set. */
    int sweeps;

    double tolerance = 1e-6;
    int threads = Runtime.getRuntime().availableProcessors();
    long maxRounds = Long.MAX_VALUE;
    long maxNanos = Long.MAX_VALUE;
    Deadline deadline = Deadline.NONE;
    Consumer<Round> watcher = round -> {};

    @Nullable
    Policy<S, A> startPolicy;

    @Nullable
    ToDoubleFunction<? super S> startValues;

    @Nullable
    List<S> order;

    @Nullable
    ToDoubleFunction<? super S> finalValues;

    @Nullable
    IntFunction<Mdp<S, A>> laterModels;

    @Nullable
    ObjIntConsumer<List<@Nullable A>> stepWatcher;

    @SuppressWarnings("unchecked")
    Settings<S, A> copy() {
        try {
            return (Settings<S, A>) super.clone();
        } catch (CloneNotSupportedException e) {
            throw new AssertionError(e);
        }
    }

    Run run(Method chosen, WorkerPool pool) {
        Monitor monitor = new Monitor(maxRounds, Math.min(maxNanos, deadline.nanosLeft()), watcher);
        return new Run(chosen, evaluation, sweeps == 0 ? DEFAULT_SWEEPS : sweeps, pool, monitor, true);
    }

    AnalysisSettings<S> analysisSettings() {
        return new AnalysisSettings<>(deadline, threads, finalValues, laterModels == null);
    }

    /** The method for evaluating one policy: a named evaluation goes to the end in one round. */
    Method methodForEvaluating() {
        return method == Method.AUTO && evaluation != Evaluation.AUTO ? Method.POLICY : method;
    }

    /** Refuses settings that contradict each other or the objective, rather than ignore them. */
    void check(Objective objective) {
        boolean bySweeps = evaluation == Evaluation.SWEEP || evaluation == Evaluation.IN_PLACE;
        require(sweeps == 0 || method == Method.MODIFIED, "a number of sweeps goes with the method 'modified'");
        require(order == null || method == Method.ASYNC, "an order of states goes with the method 'async'");
        require(
                method != Method.MODIFIED || bySweeps || evaluation == Evaluation.AUTO,
                "the method 'modified' evaluates by sweeps: use the evaluation 'sweep' or 'in-place', or the method 'policy'");
        require(
                (method != Method.VALUE && method != Method.ASYNC) || evaluation == Evaluation.AUTO,
                "the methods 'value' and 'async' have no evaluation to choose: leave it out, or use the method 'policy'");
        if (objective.horizon().isPresent()) {
            require(
                    (method == Method.AUTO || method == Method.VALUE) && evaluation == Evaluation.AUTO,
                    "a finite horizon is solved by backward induction, which is the method 'value': leave out the"
                            + " method and the evaluation");
            require(
                    startPolicy == null && startValues == null,
                    "a finite horizon is solved backwards from its final values, and takes no policy or values to start from");
            require(
                    finalValues == null || objective.criterion() != Criterion.REACH,
                    "the reach criterion takes no final values");
        } else {
            require(
                    finalValues == null && laterModels == null && stepWatcher == null,
                    "final values, and a model or a policy for each step, need a horizon");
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

    static void require(boolean condition, String message) {
        if (!condition) {
            throw new ModelException(message);
        }
    }
}
