package dev.howard.analyze;

import dev.howard.analyze.Explanation.Option;
import dev.howard.method.Status;
import dev.howard.model.Objective.Criterion;
import dev.howard.model.Policy;
import dev.howard.solve.Solution;
import dev.howard.solve.Solver;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.IntToDoubleFunction;

/**
 * A policy in use, set against the optimum: what it loses, and what to change first.
 *
 * @param <S> the type of states
 * @param <A> the type of actions
 */
public final class Comparison<S, A> {
    /** One change may gain far less than the usual tolerance of a value. */
    private static final double FINE = 1e-11;

    private final Solver<S, A> solver;
    private final int[] starts;
    private final Solution<S, A> current;
    private final Solution<S, A> optimum;
    private final Visits<S> visits;

    /**
     * Another action in one state, with all else as it is.
     *
     * @param from the present action; of a mixture, the likeliest
     * @param gain what the changed policy earns more, or costs less, in the mean over the starts
     */
    public record Change<S, A>(S state, A from, A to, double gain) {}

    private Comparison(Solver<S, A> solver, Policy<S, A> policy, List<S> starts) {
        this.solver = solver;
        current = solver.evaluate(policy);
        this.starts = Starts.numbers(current.mdp(), starts);
        visits = Visits.of(current, starts);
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
        return (optimum.status().isComplete() ? current : optimum).status();
    }

    /** The visits under the given policy. */
    public Visits<S> visits() {
        return visits;
    }

    /** How much worse the given policy is from a state, also for costs; 0 where the bounds cannot tell them apart. */
    public double loss(S state) {
        return lead(optimum, current, current.mdp().indexOf(state));
    }

    /** The mean {@link #loss(Object)} of the starts. */
    public double loss() {
        return mean(state -> lead(optimum, current, state));
    }

    /**
     * The single changes that gain most, the best first. States are short-listed by their visits times the advantage of
     * their best action, and twice as many changed policies as are asked for are evaluated. Gains do not add up, and a
     * policy that only several changes together would improve has none.
     */
    public List<Change<S, A>> changes(int count) {
        Explanation<S, A> explanation = Explanation.of(current);
        Solver<S, A> fine = solver.tolerance(FINE).watch(round -> {});
        Solution<S, A> before = fine.evaluate(current.policy());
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
        List<Option<A>> options = visits.expected(state) > 0 ? explanation.options(state) : List.of();
        Map<A, Double> shares =
                current.policy().probabilities(state, current.mdp().actions(state));
        double advantage = options.stream()
                .filter(option -> !option.tied() && shares.containsKey(option.action()))
                .mapToDouble(option -> shares.getOrDefault(option.action(), 0.0) * option.regret())
                .sum();
        if (advantage == 0) {
            return Optional.empty();
        }
        boolean perStep = current.objective().criterion() == Criterion.AVERAGE && Double.isFinite(advantage);
        double weight = perStep ? visits.longRun(state) : visits.expected(state);
        A from = Objects.requireNonNull(current.action(state));
        return Optional.of(new Change<>(state, from, options.get(0).action(), weight * advantage));
    }

    private Change<S, A> measure(Change<S, A> change, Solver<S, A> fine, Solution<S, A> before) {
        Policy<S, A> policy = before.policy();
        Solution<S, A> after = fine.evaluate((state, available) ->
                state.equals(change.state()) ? Map.of(change.to(), 1.0) : policy.probabilities(state, available));
        return new Change<>(change.state(), change.from(), change.to(), mean(state -> lead(after, before, state)));
    }

    private double lead(Solution<S, A> one, Solution<S, A> other, int state) {
        Solution.Entry<S, A> first = one.entries().get(state);
        Solution.Entry<S, A> second = other.entries().get(state);
        boolean apart = first.lower() > second.upper() || second.lower() > first.upper();
        return apart ? Values.advantage(one.objective(), first.value(), second.value()) : 0;
    }

    private double mean(IntToDoubleFunction function) {
        return Arrays.stream(starts).mapToDouble(function).average().orElseThrow();
    }
}
