package dev.howard.analyze;

import static dev.howard.model.ModelException.require;

import dev.howard.analyze.Explanation.Option;
import dev.howard.method.Status;
import dev.howard.model.Objective.Criterion;
import dev.howard.model.Policy;
import dev.howard.session.StartValues;
import dev.howard.solve.Estimate;
import dev.howard.solve.Solution;
import dev.howard.solve.Solution.Bounds;
import dev.howard.solve.Solver;
import dev.howard.solve.Stopped;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A policy in use, set against the optimum: what it loses, and what to change first.
 *
 * @param <S> the type of states
 * @param <A> the type of actions
 */
public final class Comparison<S, A> {
    /** One change may be worth far less than the usual tolerance of a value. */
    private static final double CHANGE_TOLERANCE = 1e-11;

    private final Solver<S, A> solver;
    private final List<S> startStates;
    private final int[] starts;
    private final Solution<S, A> current;
    private final Solution<S, A> optimum;
    private @Nullable Visits<S> visits;

    /**
     * Another action in one state, with all else as it is.
     *
     * @param from the present action; null if the policy {@linkplain Solution#shares mixes} there
     * @param gain what the changed policy earns more, or costs less, in the mean over the starts
     */
    public record Change<S, A>(S state, @Nullable A from, A to, double gain) {}

    private Comparison(Solver<S, A> solver, Policy<S, A> policy, List<S> starts) {
        require(
                solver.limits().isEmpty(),
                "within limits there is no optimum by state to compare with: solve and evaluate with the limits, and compare their starts");
        this.solver = solver;
        current = solver.evaluate(policy);
        startStates = List.copyOf(starts);
        this.starts = StartValues.numbers(current.mdp(), starts);
        optimum = solver.solve();
    }

    /** Evaluates the policy and solves the model. Visits and means are from the {@linkplain Starts starts}. */
    public static <S, A> Comparison<S, A> of(Solver<S, A> solver, Policy<S, A> policy, List<S> starts) {
        return new Comparison<>(solver, policy, starts);
    }

    /** The given policy, with its values. */
    public Solution<S, A> current() {
        return current;
    }

    /** An optimal policy, with its values. */
    public Solution<S, A> optimum() {
        return optimum;
    }

    /** Whether both the evaluation and the solve met the tolerance, or else what ended one of them. */
    public Status status() {
        return (optimum.status().isComplete() || current.status().isCutShort() ? current : optimum).status();
    }

    /** The visits under the given policy. */
    public synchronized Visits<S> visits() {
        if (visits == null) {
            visits = Visits.of(current, startStates);
        }
        return visits;
    }

    /**
     * How much worse the given policy is from a state, also for costs; 0 where the bounds cannot tell them apart. It is NaN
     * if the {@link #status} is cut short: only its {@linkplain #lossBounds(Object) bounds} are then known.
     */
    public double loss(S state) {
        return lossIn(current.mdp().indexOf(state)).value();
    }

    /** The mean {@link #loss(Object)} of the starts. */
    public double loss() {
        return status().isCutShort() ? Double.NaN : meanLoss().value();
    }

    /** Proven bounds on the loss from a state, whatever the status. */
    public Bounds lossBounds(S state) {
        return lossIn(current.mdp().indexOf(state)).bounds();
    }

    /** Proven bounds on the mean loss of the starts. */
    public Bounds lossBounds() {
        return meanLoss().bounds();
    }

    /**
     * The single changes that are worth most, the best first. States are short-listed by their visits times the advantage of
     * their best action, and twice as many changed policies as are asked for are evaluated. Their worth does not add up, and a
     * policy that only several changes together would improve has none.
     *
     * @throws Stopped if the {@link #status} is cut short, or a limit ends one of the evaluations
     */
    public List<Change<S, A>> changes(int count) {
        stopIfCutShort(status());
        Explanation<S, A> explanation = Explanation.of(current);
        Solver<S, A> fine = solver.tolerance(CHANGE_TOLERANCE).watch(round -> {});
        Solution<S, A> before = evaluate(fine, current.policy());
        Comparator<Change<S, A>> bestFirst = Comparator.comparingDouble(change -> -change.gain());
        return current.mdp().states().stream()
                .flatMap(state -> estimate(state, explanation).stream())
                .sorted(bestFirst)
                .limit(2L * count)
                .map(change -> measure(change, fine, before))
                .filter(change -> change.gain() > 0)
                .sorted(bestFirst)
                .limit(count)
                .toList();
    }

    private Optional<Change<S, A>> estimate(S state, Explanation<S, A> explanation) {
        current.deadline().check();
        List<Option<A>> options = visits().expected(state) > 0 ? explanation.options(state) : List.of();
        double advantage = options.stream()
                .filter(option -> !option.tied() && option.chosen())
                .mapToDouble(option -> option.share() * option.regret())
                .sum();
        if (advantage == 0) {
            return Optional.empty();
        }
        boolean perStep = current.objective().criterion() == Criterion.AVERAGE && Double.isFinite(advantage);
        double weight = perStep ? visits().longRun(state) : visits().expected(state);
        return Optional.of(
                new Change<>(state, current.action(state), options.getFirst().action(), weight * advantage));
    }

    private Change<S, A> measure(Change<S, A> change, Solver<S, A> fine, Solution<S, A> before) {
        Policy<S, A> changed =
                (state, _) -> state.equals(change.state()) ? Map.of(change.to(), 1.0) : before.shares(state);
        Solution<S, A> after = evaluate(fine, changed);
        double lead = Arrays.stream(starts)
                .mapToDouble(state -> lead(after, before, state))
                .average()
                .orElseThrow();
        return new Change<>(change.state(), change.from(), change.to(), lead);
    }

    /** Doubles may fall short of so fine a tolerance, and still serve. */
    private Solution<S, A> evaluate(Solver<S, A> fine, Policy<S, A> policy) {
        Solution<S, A> found = fine.evaluate(policy);
        stopIfCutShort(found.status());
        return found;
    }

    private static void stopIfCutShort(Status status) {
        if (status.isCutShort()) {
            throw new Stopped(status);
        }
    }

    private Estimate meanLoss() {
        return Estimate.mean(starts.length, k -> lossIn(starts[k]));
    }

    private Estimate lossIn(int state) {
        boolean costs = current.objective().minimize();
        Solution.Entry<S, A> high = (costs ? current : optimum).entries().get(state);
        Solution.Entry<S, A> low = (costs ? optimum : current).entries().get(state);
        return new Estimate(
                status().isCutShort() ? Double.NaN : lead(optimum, current, state),
                Math.max(0, -minusRoundedUp(low.upper(), high.lower())),
                minusRoundedUp(high.upper(), low.lower()));
    }

    private double lead(Solution<S, A> one, Solution<S, A> other, int state) {
        Solution.Entry<S, A> first = one.entries().get(state);
        Solution.Entry<S, A> second = other.entries().get(state);
        boolean apart = first.lower() > second.upper() || second.lower() > first.upper();
        return apart ? (one.objective().minimize() ? -1 : 1) * Explanation.minus(first.value(), second.value()) : 0;
    }

    /** Never less than the exact difference. */
    private static double minusRoundedUp(double one, double other) {
        double difference = Explanation.minus(one, other);
        return difference != 0 && Double.isFinite(one) && Double.isFinite(other) ? Math.nextUp(difference) : difference;
    }
}
