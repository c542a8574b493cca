package dev.howard.session;

import dev.howard.certify.BoundedValues;
import dev.howard.criteria.Bias;
import dev.howard.criteria.Task;
import dev.howard.method.Method;
import dev.howard.method.Round;
import dev.howard.method.Status;
import dev.howard.operator.Intervals;
import dev.howard.run.Run;
import dev.howard.solve.Stopped;
import dev.howard.sparse.Choices;
import dev.howard.sparse.Range;
import dev.howard.sparse.SparseProblem;
import dev.howard.sparse.WorkerPool;
import dev.howard.store.IndexedMdp;
import dev.howard.store.StochasticPolicy;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The solution of a stored model.
 *
 * @param <S> the type of states
 * @param <A> the type of actions
 */
public final class StoredSolution<S, A> extends NumberedSolution<S, A> {
    /** With intervals, it has the probabilities that nature picks at the first move, and so has {@link #played}. */
    public final Task task;

    public final IndexedMdp<S, A> played;
    public final StochasticPolicy shares;

    /** The values that the first move is judged by. */
    private final double[] next;

    private @Nullable Bias bias;
    private @Nullable Bias bounded;

    /** The answer is in the units of the session's task. */
    public StoredSolution(
            Session<S, A> session,
            Status status,
            List<Round> rounds,
            StochasticPolicy shares,
            BoundedValues answer,
            double[] next) {
        Task solved = session.task();
        super(session.mdp(), solved.given(), solved.factor(), status, rounds, answer, session.settings());
        Intervals intervals = solved.intervals();
        if (intervals == null) {
            task = solved;
            played = mdp;
            this.shares = shares;
        } else {
            try (WorkerPool pool = new WorkerPool(settings.threads)) {
                Intervals.Response response = intervals.respond(solved.withEndStates(next), /* all= */ true, pool);
                task = solved.with(response.process());
                played = mdp.with(intervals.branches().at(response.chance()));
                this.shares = shares.on(response.process());
            }
        }
        this.next = next;
    }

    @Override
    public StoredSolution<S, A> stored() {
        return this;
    }

    @Override
    public @Nullable A actionOf(int state) {
        return mdp.actionOrNull(shares.certainPair(state));
    }

    /** By state, the place of its action among those of the model, or {@link #NO_ACTION}. */
    public int[] actionIndices() {
        int[] numbers = new int[mdp.states().size()];
        for (int state = 0; state < numbers.length; state++) {
            int pair = shares.certainPair(state);
            numbers[state] = pair == Choices.NONE ? NO_ACTION : mdp.actionIndexOfPair(pair);
        }
        return numbers;
    }

    @Override
    public Map<A, Double> sharesOf(int state) {
        return shares.named(mdp, state);
    }

    @Override
    StochasticPolicy startPolicy(Session<S, A> other) {
        return mdp.hasPairsOf(other.mdp()) ? shares.on(other.task().choices()) : super.startPolicy(other);
    }

    @Override
    public boolean mixes() {
        return !shares.isCertain();
    }

    @Override
    public Map<A, Double> actionValuesOf(int state) {
        SparseProblem problem = task.problem();

        Map<A, Double> found = new LinkedHashMap<>();
        for (int pair : task.choices().pairsOf(state)) {
            double q = task.isAverage() ? relativeValue(problem, state, pair) : problem.q(pair, next);
            found.put(mdp.actionOfPair(pair), task.isOver(state) ? answer.value[state] : q);
        }
        return found;
    }

    /** The reward, less the gain over its time, plus the next state's bias. */
    private double relativeValue(SparseProblem problem, int state, int pair) {
        double q = problem.q(pair, biases()) - answer.value[state];
        return task.choices().clock == null ? q : biasOf(state) + task.choices().duration(pair) * (q - biases()[state]);
    }

    /** That of the model, where {@link #biases} are those of the task, whose steps may be ticks. */
    public double biasOf(int state) {
        return biases()[state] * tick();
    }

    /** Proven bounds on {@link #biasOf}. */
    public synchronized Range biasBoundsOf(int state) {
        double shown = biasOf(state);
        bounded = bounded != null ? bounded : findBias(/* withBounds= */ true);
        double middle = bounded.value()[state] * tick();
        double radius = bounded.radius()[state] * tick() + 4 * Choices.ROUNDOFF * Math.abs(middle);
        return Double.isFinite(middle + radius)
                ? new Range(Math.min(shown, middle - radius), Math.max(shown, middle + radius))
                : new Range(Double.NEGATIVE_INFINITY, Double.POSITIVE_INFINITY);
    }

    private double tick() {
        Choices.Clock clock = task.choices().clock;
        return clock == null ? 1 : clock.tick();
    }

    /** In the units of the {@link #answer}. Throws {@link Stopped} if they cannot be found in time. */
    public synchronized double[] biases() {
        if (bias == null) {
            boolean isSmall = mdp.states().size() <= MOST_STATES_FOR_BIAS_BOUNDS;
            bias = findBias(isSmall);
            bounded = isSmall ? bias : null;
        }
        return bias.value();
    }

    private Bias findBias(boolean withBounds) {
        deadline().check();
        try (Run run = settings.run(Method.AUTO, factor).auxiliary()) {
            Bias found = Bias.of(shares.chain(), withBounds, run);
            if (run.mustStop()) {
                throw new Stopped(run.monitor().shortfall());
            }
            return found;
        }
    }

    @Override
    public synchronized boolean knowsBias() {
        return bias != null;
    }
}
