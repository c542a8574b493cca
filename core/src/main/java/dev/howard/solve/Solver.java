package dev.howard.solve;

import static dev.howard.model.ModelException.require;

import dev.howard.criteria.Task;
import dev.howard.method.Evaluation;
import dev.howard.method.Method;
import dev.howard.method.Round;
import dev.howard.method.Status;
import dev.howard.model.Form;
import dev.howard.model.Limit;
import dev.howard.model.Mdp;
import dev.howard.model.ModelException;
import dev.howard.model.Objective;
import dev.howard.model.Policy;
import dev.howard.session.BlockSession;
import dev.howard.session.NumberedSolution;
import dev.howard.session.Session;
import dev.howard.session.Settings;
import dev.howard.store.IndexedMdp;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.ObjIntConsumer;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;

/**
 * Solves a model for an objective, or evaluates or improves a policy. The defaults suit nearly every model:
 *
 * <pre>{@code
 * Solution<S, A> best = Solver.solve(mdp, Objective.discounted(0.95));
 * Solution<S, A> slowly = Solver.of(mdp, objective).method(Method.POLICY).watch(System.out::println).solve();
 * }</pre>
 *
 * <p>A solver is immutable: each setting returns a new one. No run has a limit unless one is set here. A run that is cut
 * short, also by interrupting its thread, still returns true bounds, and its {@link Status} says why.
 *
 * <p>A run throws {@link ModelException} if the settings contradict each other, a policy does not fit the model, or the
 * objective has no value on it.
 *
 * @param <S> the type of states
 * @param <A> the type of actions
 */
public final class Solver<S, A> {
    private static final String NO_SINGLE_STEPS =
            "with intervals, nature answers each change of the policy, so there are no single steps: solve instead";

    private final IndexedMdp<S, A> mdp;
    /** As it was given, with a direction that may depend on the model. */
    private final Objective objective;

    private final Settings<S, A> settings;

    private Solver(Mdp<S, A> mdp, Objective objective, Settings<S, A> settings) {
        this.mdp = IndexedMdp.of(mdp);
        this.objective = objective;
        this.settings = settings;
    }

    /** A solver with the default settings. */
    public static <S, A> Solver<S, A> of(Mdp<S, A> mdp, Objective objective) {
        return new Solver<>(mdp, objective, new Settings<>());
    }

    /** An optimal policy and its values, with the default settings. */
    public static <S, A> Solution<S, A> solve(Mdp<S, A> mdp, Objective objective) {
        return of(mdp, objective).solve();
    }

    /** An optimal policy and its values. */
    public Solution<S, A> solve() {
        return answer(null, Session::solve);
    }

    /** The values of a policy. The bounds are on those, and say nothing of the optimum. */
    public Solution<S, A> evaluate(Policy<S, A> policy) {
        return answer(policy, session -> session.evaluate(policy));
    }

    /** One step of policy iteration: evaluates a policy, and makes it greedy for its own values. */
    public Improvement<S, A> improve(Policy<S, A> policy) {
        require(mdp.form() != Form.INTERVALS, NO_SINGLE_STEPS);
        require(
                objective.on(mdp).horizon().isEmpty(),
                "with a finite horizon the best action depends on the step, so there is no one greedy policy: solve instead");
        require(!objective.isSoft(), "with a temperature no policy is greedy: solve instead, or leave it out");
        require(limits().isEmpty(), "a greedy policy knows of no limits: solve instead, or leave them out");
        Session<S, A> session = session();
        return new Improvement<>(session, session.shares(policy));
    }

    /** Starts an iteration whose steps the caller takes, from the policy and values set here. */
    public Iteration<S, A> iterate() {
        require(mdp.form() != Form.INTERVALS, NO_SINGLE_STEPS);
        require(!objective.isSoft(), "single steps take the best action, and so no temperature: solve instead");
        require(limits().isEmpty(), "single steps know of no limits: solve instead, or leave them out");
        return new Iteration<>(session());
    }

    /** The same objective and settings for another model, such as this one {@linkplain Mdp#withRewards(double[]) with other rewards}. */
    public Solver<S, A> on(Mdp<S, A> other) {
        return new Solver<>(other, objective, settings);
    }

    /** Sets limits that hold from the model's own start, or else in the mean over all states. */
    public Solver<S, A> subjectTo(Limit... limits) {
        return subjectTo(List.of(limits), List.of());
    }

    /**
     * Sets limits on the expectations of named rewards from some starts, under the objective's criterion. A solve then finds the best
     * policy that keeps them to the tolerance, which mixes in at most as many states as there are limits. An evaluation only measures
     * them. See {@link Solution#constraints()}, and {@link dev.howard.analyze.Starts#value} for the optimum.
     *
     * @param starts each as likely as the next; if there are none, as for {@link #subjectTo(Limit...)}
     */
    public Solver<S, A> subjectTo(List<Limit> limits, List<S> starts) {
        return with(next -> {
            next.limits = List.copyOf(limits);
            next.limitStarts = List.copyOf(starts);
        });
    }

    /** The limits that were {@linkplain #subjectTo set}. */
    public List<Limit> limits() {
        return settings.limits;
    }

    /** Sets how evaluation and improvement alternate. */
    public Solver<S, A> method(Method method) {
        return with(next -> next.method = method);
    }

    /** Sets how a policy is evaluated. */
    public Solver<S, A> evaluation(Evaluation evaluation) {
        return with(next -> next.evaluation = evaluation);
    }

    /** Sets the sweeps in a round of {@link Method#MODIFIED}: 20 by default, and 1 for value iteration. */
    public Solver<S, A> sweeps(int sweeps) {
        require(sweeps >= 1, "the number of sweeps must be 1 or more, not " + sweeps);
        return with(next -> next.sweeps = sweeps);
    }

    /** Sets the order of {@link Method#ASYNC}. It names each state that is not terminal, once or more. */
    public Solver<S, A> order(List<S> states) {
        return with(next -> next.order = List.copyOf(states));
    }

    /**
     * Sets how near each value is to its bounds: within {@code tolerance * max(|v|, floor)}. The floor is the largest
     * finite {@code |v|} but at most 1, and 1e-280 for probabilities. The default is 1e-6.
     */
    public Solver<S, A> tolerance(double tolerance) {
        require(tolerance > 0 && tolerance < 1, "the tolerance must be above 0 and below 1, not " + tolerance);
        return with(next -> next.tolerance = tolerance);
    }

    /** The {@linkplain #tolerance(double) tolerance} that was set, or else the default. */
    public double tolerance() {
        return settings.tolerance;
    }

    /** Sets the most threads to use: by default, one for each core. The same number gives the same answer each time. */
    public Solver<S, A> threads(int threads) {
        require(threads >= 1, "the number of threads must be 1 or more, not " + threads);
        return with(next -> next.threads = threads);
    }

    /**
     * Starts from the policy and the values of an earlier solution, in place of any start set before. That changes how soon
     * the answer is found, and not what is promised of it. The solution may be for another objective or another model: states
     * and actions are matched by equality, which costs nothing if the two models differ only in their rewards. Evaluating or improving a policy starts from the values alone. A finite horizon takes no start.
     */
    public Solver<S, A> startFrom(Solution<S, A> solution) {
        return with(next -> {
            next.startSolution = NumberedSolution.of(solution);
            next.startPolicy = null;
            next.startValues = null;
        });
    }

    /** Sets the first policy of solving or iterating. To evaluate or improve a policy starts from that policy. */
    public Solver<S, A> startFrom(Policy<S, A> policy) {
        return with(next -> next.startPolicy = policy);
    }

    /** Sets the first values, which are 0 by default. An infinite one counts as 0. */
    public Solver<S, A> startValues(ToDoubleFunction<? super S> values) {
        return with(next -> next.startValues = values);
    }

    /** Ends a run after so many rounds. */
    public Solver<S, A> maxRounds(long rounds) {
        require(rounds >= 1, "the limit on rounds must be 1 or more, not " + rounds);
        return with(next -> next.maxRounds = rounds);
    }

    /** Ends a run at its first chance after so much time. */
    public Solver<S, A> timeLimit(Duration limit) {
        require(!limit.isNegative(), "the time limit must not be negative");
        return with(next -> next.maxNanos = TimeUnit.NANOSECONDS.convert(limit));
    }

    /**
     * Ends all runs by one moment, and also what is done with their solutions: a bias, visits, a comparison or a
     * simulation.
     */
    public Solver<S, A> deadline(Deadline deadline) {
        return with(next -> next.deadline = deadline);
    }

    /** Shows each round to a watcher as it ends, on the caller's thread. */
    public Solver<S, A> watch(Consumer<Round> watcher) {
        return with(next -> next.watcher = watcher);
    }

    /**
     * Goes on with a finite horizon from where a {@linkplain Solution#milestone() solve} of the same model and objective got to. The
     * milestone is believed: the answer's bounds rest on it.
     */
    public Solver<S, A> resume(Milestone milestone) {
        return with(next -> next.milestone = milestone);
    }

    /** Sets what a state is worth when the horizon is reached: 0 by default, and always 0 once the process is over. */
    public Solver<S, A> finalValues(ToDoubleFunction<? super S> values) {
        return with(next -> next.finalValues = values);
    }

    /**
     * Gives the steps of a finite horizon models of their own, with the same states in the same order. The solver's model
     * is that of step 0, the first move; the function is asked for the others, from the last to step 1.
     */
    public Solver<S, A> laterModels(IntFunction<Mdp<S, A>> modelOfStep) {
        return with(next -> next.laterModels = modelOfStep);
    }

    /**
     * Shows a watcher the policy of each step of a finite horizon, from the last step down to step 0: the actions by state
     * number, null where there is none or the policy mixes. Nothing is kept, and the list is good only during the call.
     */
    public Solver<S, A> watchSteps(ObjIntConsumer<List<@Nullable A>> watcher) {
        return with(next -> next.stepWatcher = watcher);
    }

    /** The same for a policy that mixes: the watcher gets a fresh array like {@link Solution#pairShares()} for each step. */
    public Solver<S, A> watchStepShares(ObjIntConsumer<double[]> watcher) {
        return with(next -> next.shareWatcher = watcher);
    }

    private Solver<S, A> with(Consumer<Settings<S, A>> change) {
        return new Solver<>(mdp, objective, settings.with(change));
    }

    /** In blocks if the model is too large to store, and the request allows. */
    private Solution<S, A> answer(@Nullable Policy<S, A> policy, Function<Session<S, A>, Solution<S, A>> stored) {
        check();
        if (mdp.isStored() || !BlockSession.handles(objective, settings) || mdp.store()) {
            return stored.apply(session());
        }
        Solver<S, A> rest = deadline(settings.deadline.within(Duration.ofNanos(settings.maxNanos)));
        return new BlockSession<>(mdp, objective.on(mdp), settings, policy).solve(() -> stored.apply(rest.session()));
    }

    private void check() {
        settings.check(objective.on(mdp));
        require(
                mdp.steps().isEmpty() || settings.laterModels == null,
                "the model has steps of its own; leave laterModels out");
        if (mdp.form() == Form.INTERVALS) {
            require(limits().isEmpty(), "howard has no proof for limits together with intervals: leave the limits out");
            require(
                    settings.method == Method.AUTO && settings.evaluation == Evaluation.AUTO,
                    "intervals are solved by robust policy iteration: leave out the method and the evaluation");
        }
    }

    private Session<S, A> session() {
        check();
        return new Session<>(mdp, Task.of(mdp, objective.on(mdp)), settings);
    }
}
