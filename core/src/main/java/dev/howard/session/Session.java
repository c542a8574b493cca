package dev.howard.session;

import static dev.howard.model.ModelException.require;
import static dev.howard.sparse.Choices.NONE;

import dev.howard.certify.BoundedValues;
import dev.howard.criteria.FiniteHorizon;
import dev.howard.criteria.StochasticPolicy;
import dev.howard.criteria.Task;
import dev.howard.method.Method;
import dev.howard.method.Status;
import dev.howard.model.Mdp;
import dev.howard.model.ModelException;
import dev.howard.model.Objective.Criterion;
import dev.howard.model.Policy;
import dev.howard.operator.Guess;
import dev.howard.run.Run;
import dev.howard.solve.Solver;
import dev.howard.sparse.Choices;
import dev.howard.sparse.Vectors;
import dev.howard.sparse.WorkerPool;
import dev.howard.store.IndexedList;
import dev.howard.store.IndexedMdp;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.function.ObjIntConsumer;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;

/** One request to a {@link Solver}: turns labels into numbers, runs the criterion, and turns the answer back. */
public record Session<S, A>(IndexedMdp<S, A> mdp, Task task, Settings<S, A> settings) {
    /** Values up to this size leave room for any sum of them. */
    static final double MAX_START_VALUE = 1e250;

    /** The same request, with a change to its settings. */
    public Session<S, A> with(Consumer<Settings<S, A>> change) {
        return new Session<>(mdp, task, settings.with(change));
    }

    /** The same model and objective, with the default settings but for the {@linkplain Settings#lasting lasting} ones and a tolerance. */
    public Session<S, A> withDefaults(double tolerance) {
        return new Session<>(mdp, task, settings.lasting().with(next -> next.tolerance = tolerance));
    }

    public StochasticPolicy shares(Policy<S, A> policy) {
        return StochasticPolicy.of(policy, mdp, task);
    }

    public StoredSolution<S, A> solve() {
        try (WorkerPool pool = new WorkerPool(settings.threads)) {
            Run run = run(settings.method, pool);
            if (task.objective.horizon().isPresent()) {
                double[] last = values(settings.finalValues, true);
                FiniteHorizon horizon = induct(task, null, last, run);
                return certified(
                        solution(horizon.answer, horizon.next, chosen(horizon.answer), Status.OPTIMAL, run), last);
            }
            BoundedValues answer = task.solve(start(run), task.tolerance(settings.tolerance), run);
            return certified(solution(answer, answer.value, chosen(answer), Status.OPTIMAL, run), new double[0]);
        }
    }

    private StoredSolution<S, A> certified(StoredSolution<S, A> solution, double[] finalValues) {
        if (settings.laterModels == null) {
            double met = solution.status().isComplete() ? settings.tolerance : Double.POSITIVE_INFINITY;
            solution.certificate = new CertificateWriter(mdp, task, solution.answer, met, finalValues);
        }
        return solution;
    }

    /** Works to a tolerance, which may be finer than the one that the status is judged by. */
    public StoredSolution<S, A> evaluate(StochasticPolicy policy, double tolerance) {
        try (WorkerPool pool = new WorkerPool(settings.threads)) {
            Run run = run(settings.methodForEvaluating(), pool);
            Task chain = task.with(policy.chain());
            if (task.objective.horizon().isPresent()) {
                require(settings.laterModels == null, "a policy is evaluated on one model, not on one for each step");
                FiniteHorizon horizon = induct(chain, policy, values(settings.finalValues, true), run);
                return solution(horizon.answer, horizon.next, policy, Status.EVALUATED, run);
            }
            BoundedValues answer = chain.solve(guess(chain.completed(noPolicy())), task.tolerance(tolerance), run);
            return solution(answer, answer.value, policy, Status.EVALUATED, run);
        }
    }

    /** The best policy that takes only some of the pairs, to a tolerance as in {@link #evaluate}. */
    public StoredSolution<S, A> solveAmong(boolean[] pairs, double tolerance, Status done) {
        try (WorkerPool pool = new WorkerPool(settings.threads)) {
            Run run = run(Method.AUTO, pool).auxiliary();
            Choices.Selection some = task.choices.select(pairs);
            BoundedValues answer =
                    task.with(some.choices()).solve(Guess.blank(task.choices.states), task.tolerance(tolerance), run);
            Arrays.setAll(answer.policy, state -> some.origin(answer.policy[state]));
            return solution(answer, answer.value, chosen(answer), done, run);
        }
    }

    /** The caller's first values, in the task's units. */
    public double[] startValues() {
        if (settings.startValues != null || settings.startSolution == null) {
            return values(settings.startValues, false);
        }
        double[] values = Arrays.copyOf(settings.startSolution.startValues(mdp, task.factor), task.choices.states);
        Arrays.setAll(values, state -> task.isOver(state) ? 0 : values[state]);
        return values;
    }

    /** The caller's first policy, if there is one. */
    public @Nullable StochasticPolicy startPolicy() {
        if (settings.startPolicy != null) {
            return shares(settings.startPolicy);
        }
        return settings.startSolution == null ? null : settings.startSolution.startPolicy(mdp, task);
    }

    private Run run(Method method, WorkerPool pool) {
        Run run = settings.run(method, pool);
        run.monitor().setUnit(1 / Math.abs(task.factor));
        return run;
    }

    private Guess start(Run run) {
        StochasticPolicy shares = startPolicy();
        if (shares == null) {
            return guess(noPolicy());
        }
        boolean hasValues = settings.startValues != null || settings.startSolution != null;
        if (shares.isCertain() || hasValues || task.objective.criterion() == Criterion.AVERAGE) {
            return guess(shares.likeliest());
        }
        // The loop holds one action for each state, so a policy that mixes them enters it as its values,
        // or as its likeliest actions where those cannot serve.
        Guess guess = guess(noPolicy());
        try {
            double[] values = task.with(shares.chain())
                    .solve(Guess.blank(task.choices.states), task.tolerance(settings.tolerance), run.auxiliary())
                    .value;
            Arrays.setAll(guess.values, state -> Double.isFinite(values[state]) ? values[state] : 0);
        } catch (ModelException noLimit) {
            // The first policy has no values, though the optimum may: the zeros that it has are as good a start.
        }
        return guess;
    }

    private Guess guess(int[] policy) {
        return new Guess(
                policy, startValues(), settings.order == null ? null : order(settings.order), settings.hasStart());
    }

    private int[] noPolicy() {
        return Vectors.filled(task.choices.states, NONE);
    }

    private int[] order(List<S> states) {
        int[] order = states.stream().mapToInt(mdp::indexOf).toArray();
        boolean[] named = new boolean[mdp.states().size()];
        Arrays.stream(order).forEach(state -> named[state] = true);
        for (int state = 0; state < named.length; state++) {
            if (!named[state] && !task.isOver(state)) {
                throw new ModelException(
                        "the order leaves out state '" + mdp.states().get(state)
                                + "', whose value would then never be found; name each state at least once");
            }
        }
        return order;
    }

    private double[] values(@Nullable ToDoubleFunction<? super S> function, boolean last) {
        double[] values = new double[task.choices.states];
        for (int state = 0; function != null && state < mdp.states().size(); state++) {
            values[state] =
                    task.isOver(state) ? 0 : value(function, mdp.states().get(state), task.factor, last);
        }
        return values;
    }

    /** A start value, or with {@code last} a final value, checked and times a factor. */
    static <S> double value(ToDoubleFunction<? super S> function, S state, double factor, boolean last) {
        double given = function.applyAsDouble(state);
        double value = !last && Double.isInfinite(given) ? 0 : Vectors.product(factor, given);
        if (!(Math.abs(value) <= MAX_START_VALUE)) {
            throw new ModelException("the " + (last ? "final" : "start") + " value of state '" + state + "' is " + given
                    + "; it must be a number within " + MAX_START_VALUE + " of 0");
        }
        return value;
    }

    private FiniteHorizon induct(Task first, @Nullable StochasticPolicy evaluated, double[] finalValues, Run run) {
        StepModels models = new StepModels(first);
        ObjIntConsumer<List<@Nullable A>> watcher = settings.stepWatcher;
        ObjIntConsumer<int[]> policies = (policy, step) -> {
            if (watcher != null) {
                watcher.accept(
                        IndexedList.of(
                                mdp.states().size(),
                                state -> models.action(
                                        evaluated == null ? policy[state] : evaluated.certainPair(state))),
                        step);
            }
        };
        return FiniteHorizon.solve(first, models, finalValues, policies, run);
    }

    /** The task of each step. Remembers the last, which is often also the next. */
    private final class StepModels implements IntFunction<Task> {
        private final Task first;
        private Mdp<S, A> model = mdp;
        private Task current;

        StepModels(Task first) {
            this.first = first;
            this.current = first;
        }

        @Override
        public Task apply(int step) {
            Mdp<S, A> next = step == 0 || settings.laterModels == null ? mdp : settings.laterModels.apply(step);
            if (next != model) {
                require(
                        next.states().equals(mdp.states()),
                        "the model of step " + step + " must have the states of the first, in the same order");
                model = next;
                current = next == mdp ? first : first.on(next);
            }
            return current;
        }

        @Nullable
        A action(int pair) {
            return pair == NONE ? null : IndexedMdp.of(model).actionOfPair(pair);
        }
    }

    private StochasticPolicy chosen(BoundedValues answer) {
        return StochasticPolicy.certain(task.choices, task.completed(answer.policy));
    }

    private StoredSolution<S, A> solution(
            BoundedValues answer, double[] next, StochasticPolicy policy, Status done, Run run) {
        for (int state = 0; state < mdp.states().size() && Math.abs(task.factor) != 1; state++) {
            if (Double.isFinite(answer.value[state]) && Double.isInfinite(answer.value[state] / task.factor)) {
                throw task.tooLarge(state);
            }
        }
        boolean proven = task.tolerance(settings.tolerance).excess(answer) <= 1;
        return new StoredSolution<>(
                this, proven ? done : run.monitor().shortfall(), run.monitor().rounds(), policy, answer, next);
    }
}
