package dev.howard.session;

import static dev.howard.model.ModelException.require;
import static dev.howard.sparse.Choices.NONE;

import dev.howard.budget.Budget;
import dev.howard.certify.BoundedValues;
import dev.howard.criteria.FiniteHorizon;
import dev.howard.criteria.FiniteHorizon.Reached;
import dev.howard.criteria.Task;
import dev.howard.method.Method;
import dev.howard.method.Status;
import dev.howard.model.Mdp;
import dev.howard.model.ModelException;
import dev.howard.model.Policy;
import dev.howard.operator.Guess;
import dev.howard.run.Run;
import dev.howard.solve.Milestone;
import dev.howard.solve.Solver;
import dev.howard.sparse.Choices;
import dev.howard.sparse.Vectors;
import dev.howard.store.GivenRows;
import dev.howard.store.IndexedList;
import dev.howard.store.IndexedMdp;
import dev.howard.store.StochasticPolicy;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.function.IntToDoubleFunction;
import java.util.function.ObjIntConsumer;
import org.jspecify.annotations.Nullable;

/** One request to a {@link Solver}: turns labels into numbers, runs the criterion, and turns the answer back. */
public record Session<S, A>(IndexedMdp<S, A> mdp, Task task, Settings<S, A> settings) {
    /** The same request, with a change to its settings. */
    public Session<S, A> with(Consumer<Settings<S, A>> change) {
        return new Session<>(mdp, task, settings.with(change));
    }

    /** The same model and objective, with the default settings but for the {@linkplain Settings#lasting lasting} ones and a tolerance. */
    public Session<S, A> withDefaults(double tolerance) {
        return new Session<>(mdp, task, settings.lasting().with(next -> next.tolerance = tolerance));
    }

    public StochasticPolicy shares(Policy<S, A> policy) {
        return StochasticPolicy.of(policy, mdp, task.choices(), task::isOver);
    }

    public StoredSolution<S, A> solve() {
        if (!settings.limits.isEmpty()) {
            return Budget.solve(this);
        }
        try (Run run = settings.run(settings.method, task.factor())) {
            if (task.objective().horizon().isPresent()) {
                return overHorizon(run);
            }

            BoundedValues answer = task.solve(start(run), task.tolerance(settings.tolerance), run);
            return certified(solution(answer, answer.value, chosen(answer), Status.OPTIMAL, run), new double[0]);
        }
    }

    private StoredSolution<S, A> overHorizon(Run run) {
        double[] last = firstValues();
        double[] byState = Arrays.copyOf(last, mdp.states().size());
        Milestone from = settings.milestone;
        require(
                from == null
                        || (Arrays.equals(from.finalValues(), byState)
                                && from.step() >= 1
                                && from.step() <= task.objective().horizon().orElseThrow()),
                "the saved work is for other final values, or another horizon");
        StepModels models = new StepModels(/* followed= */ null, /* later= */ null);
        FiniteHorizon horizon = FiniteHorizon.solve(
                task,
                models,
                last,
                from == null ? null : new Reached(from.step(), from.lower(), from.upper()),
                (policy, step) -> show(step, models.model, policy),
                run);
        StoredSolution<S, A> solution =
                solution(horizon.answer, horizon.next, chosen(horizon.answer), Status.OPTIMAL, run);
        Reached reached = horizon.reached;
        solution.milestone =
                reached == null ? null : new Milestone(reached.step(), byState, reached.lower(), reached.upper());
        return certified(solution, last);
    }

    private StoredSolution<S, A> certified(StoredSolution<S, A> solution, double[] finalValues) {
        if (settings.laterModels == null) {
            double met = solution.status().isComplete() ? settings.tolerance : Double.POSITIVE_INFINITY;
            solution.certificate = new CertificateWriter(
                    mdp, task, task.given(), solution.shares, solution.answer, met, finalValues, /* limits= */ null);
        }
        return solution;
    }

    /** Works to a tolerance, which may be finer than the one that the status is judged by. */
    public StoredSolution<S, A> evaluate(StochasticPolicy policy, double tolerance) {
        return evaluate(policy, /* later= */ null, tolerance);
    }

    public StoredSolution<S, A> evaluate(Policy<S, A> policy) {
        return evaluate(shares(policy), policy, settings.tolerance);
    }

    /** {@code later} is the policy for the later steps of a model that has them. */
    private StoredSolution<S, A> evaluate(StochasticPolicy policy, @Nullable Policy<S, A> later, double tolerance) {
        try (Run run = settings.run(settings.methodForEvaluating(), task.factor())) {
            if (task.objective().horizon().isPresent()) {
                require(settings.laterModels == null, "a policy is evaluated on one model, not on one for each step");
                require(settings.milestone == null, "a milestone is for solving, and not for evaluating");
                StepModels models = new StepModels(policy, later);
                ObjIntConsumer<StochasticPolicy> policies =
                        (_, step) -> show(step, models.model, Objects.requireNonNull(models.followed));
                FiniteHorizon horizon =
                        FiniteHorizon.solve(models.current, models, firstValues(), /* from= */ null, policies, run);
                return solution(horizon.answer, horizon.next, policy, Status.EVALUATED, run);
            }
            Task chain = task.under(policy);

            BoundedValues answer = chain.solve(guess(chain.completed(noPolicy())), task.tolerance(tolerance), run);
            StoredSolution<S, A> evaluated = solution(answer, answer.value, policy, Status.EVALUATED, run);
            return settings.limits.isEmpty() ? evaluated : Budget.measure(this, evaluated);
        }
    }

    /** The best policy that takes only some of the pairs, to a tolerance as in {@link #evaluate}. */
    public StoredSolution<S, A> solveAmong(boolean[] pairs, double tolerance, Status done) {
        try (Run run = settings.run(Method.AUTO, task.factor()).auxiliary()) {
            Choices.Selection some = task.choices().select(pairs);
            BoundedValues answer =
                    task.with(some.choices()).solve(Guess.blank(task.choices().states), task.tolerance(tolerance), run);
            Arrays.setAll(answer.policy, state -> some.origin(answer.policy[state]));
            return solution(answer, answer.value, chosen(answer), done, run);
        }
    }

    /** The caller's values to start from, or with a horizon the final ones, in the task's units. */
    public double[] firstValues() {
        IntToDoubleFunction given = settings.firstValues(mdp, task.factor());
        double[] values = new double[task.choices().states];
        for (int state = 0; given != null && state < mdp.states().size(); state++) {
            values[state] = task.isOver(state) && !actsLater(state) ? 0 : given.applyAsDouble(state);
        }
        return values;
    }

    /** Whether a state that is no target has actions at some step of the model. */
    private boolean actsLater(int state) {
        return (task.target().length == 0 || !task.target()[state]) && !GivenRows.isAlwaysTerminal(mdp, state);
    }

    /** The caller's first policy, if there is one. */
    public @Nullable StochasticPolicy startPolicy() {
        if (settings.startPolicy != null) {
            return shares(settings.startPolicy);
        }
        return settings.startSolution == null ? null : settings.startSolution.startPolicy(this);
    }

    private Guess start(Run run) {
        StochasticPolicy shares = startPolicy();
        if (shares == null) {
            return guess(noPolicy());
        }
        boolean hasValues = settings.startValues != null || settings.startSolution != null;
        if (shares.isCertain() || hasValues || task.isAverage()) {
            return guess(shares.likeliest());
        }
        // The loop holds one action for each state, so a policy that mixes them enters it as its values,
        // or as its likeliest actions where those cannot serve.
        Guess guess = guess(noPolicy());
        try {
            double[] values = task.under(shares)
                    .solve(Guess.blank(task.choices().states), task.tolerance(settings.tolerance), run.auxiliary())
                    .value;
            Arrays.setAll(guess.values(), state -> Double.isFinite(values[state]) ? values[state] : 0);
        } catch (ModelException _) {
            // The first policy has no values, though the optimum may: the zeros that it has are as good a start.
        }
        return guess;
    }

    private Guess guess(int[] policy) {
        return new Guess(
                policy, firstValues(), settings.order == null ? null : order(settings.order), settings.hasStart());
    }

    private int[] noPolicy() {
        return Vectors.filled(task.choices().states, NONE);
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

    /** Shows the policy of a step, on that step's model, to the watchers. */
    private void show(int step, Mdp<S, A> model, StochasticPolicy policy) {
        if (settings.stepWatcher != null) {
            IntFunction<@Nullable A> action = state -> IndexedMdp.of(model).actionOrNull(policy.certainPair(state));
            settings.stepWatcher.accept(IndexedList.of(mdp.states().size(), action), step);
        }
        if (settings.shareWatcher != null) {
            settings.shareWatcher.accept(policy.byPair(), step);
        }
    }

    /** The task of each step, under a policy if there is one. Remembers the last, which is often also the next. */
    private final class StepModels implements IntFunction<Task> {
        private final @Nullable Policy<S, A> later;
        private Mdp<S, A> model = mdp;
        private @Nullable StochasticPolicy followed;
        private Task current;

        StepModels(@Nullable StochasticPolicy followed, @Nullable Policy<S, A> later) {
            this.followed = followed;
            this.later = later;
            current = followed == null ? task : task.under(followed);
        }

        @Override
        public Task apply(int step) {
            Mdp<S, A> next = step == 0
                    ? mdp
                    : settings.laterModels == null ? mdp.atStep(step) : settings.laterModels.apply(step);
            if (next != model) {
                require(
                        next.states().equals(mdp.states()),
                        "the model of step " + step + " must have the states of the first, in the same order");
                model = next;
                Task own = next == mdp ? task : Task.of(next, task.given(), task.factor());
                followed = later == null
                        ? null
                        : StochasticPolicy.of(later, IndexedMdp.of(next), own.choices(), own::isOver);
                current = followed == null ? own : own.under(followed);
            }
            return current;
        }
    }

    private StochasticPolicy chosen(BoundedValues answer) {
        return new StochasticPolicy(task.choices(), task.completed(answer.policy), answer.share);
    }

    private StoredSolution<S, A> solution(
            BoundedValues answer, double[] next, StochasticPolicy policy, Status done, Run run) {
        for (int state = 0; state < mdp.states().size() && Math.abs(task.factor()) != 1; state++) {
            if (Double.isFinite(answer.value[state]) && Double.isInfinite(answer.value[state] / task.factor())) {
                throw task.tooLarge(state);
            }
        }
        boolean proven = task.tolerance(settings.tolerance).excess(answer) <= 1;
        return new StoredSolution<>(
                this, proven ? done : run.monitor().shortfall(), run.monitor().rounds(), policy, answer, next);
    }
}
