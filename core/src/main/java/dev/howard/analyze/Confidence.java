package dev.howard.analyze;

import static dev.howard.model.ModelException.require;

import dev.howard.certify.BoundedValues;
import dev.howard.model.Exits;
import dev.howard.model.Faults;
import dev.howard.model.Form;
import dev.howard.model.Mdp;
import dev.howard.model.ModelException;
import dev.howard.model.NumberedMdp;
import dev.howard.model.Objective;
import dev.howard.model.Objective.Nature;
import dev.howard.model.Outcome;
import dev.howard.model.Payout;
import dev.howard.session.NumberedSolution;
import dev.howard.solve.Deadline;
import dev.howard.solve.Solution;
import dev.howard.solve.Solver;
import dev.howard.solve.Stopped;
import dev.howard.store.BranchBuffer;
import dev.howard.store.IndexedBuilder;
import dev.howard.store.IndexedMdp;
import dev.howard.store.TransitionSink;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The intervals that a model's {@linkplain Mdp#COUNT counts} allow. An outcome that was seen with a share {@code p} of {@code n}
 * observations gets all {@code q} with {@code n KL(p, q) <= log(2 m / (1 - level))}, where {@code m} is the number of outcomes of
 * the model. By Chernoff's bound, these hold together with at least that level.
 *
 * <p>Each pair gets one more outcome, which was never seen. It earns the reward that nature likes best of all in the model, and leads
 * to the state that it likes best under the optimal policy.
 *
 * @param <S> the type of states
 * @param <A> the type of actions
 * @param mdp has the intervals, and no counts
 * @param unseen where that outcome leads; null if it ends the process
 */
public record Confidence<S, A>(Mdp<S, A> mdp, @Nullable S unseen) {
    private static final double ROUGH_TOLERANCE = 1e-4;
    private static final int HALVINGS = 60;

    /**
     * Finds them, which takes a few rough solves.
     *
     * @throws ModelException if the model has no counts
     * @throws Stopped at the deadline, or an interrupt
     */
    public static <S, A> Confidence<S, A> of(Mdp<S, A> counted, double level, Objective objective, Deadline deadline) {
        require(level > 0 && level < 1, "the confidence must be above 0 and below 1, such as 0.95");
        require(
                Doubt.isKnown(counted) && counted.form() == Form.PLAIN,
                "a confidence needs a model with a column count, as howard fit writes it; leave it out");
        IndexedMdp<S, A> mdp = IndexedMdp.of(counted);
        int side = objective.nature() == Nature.BEST ? 1 : -1;
        Solver<S, A> plain = Solver.of(mdp, objective.against(Nature.WORST))
                .tolerance(ROUGH_TOLERANCE)
                .deadline(deadline);
        Solver<S, A> robust =
                Solver.of(mdp, objective).tolerance(ROUGH_TOLERANCE).deadline(deadline);
        double reward =
                Doubt.extremeReward(mdp, objective.against(Nature.WORST).on(mdp).minimize() ? -side : side);
        Set<Integer> tried = new HashSet<>();
        for (int extreme = extreme(plain.solve(), side, 0); ; ) {
            tried.add(extreme);
            Mdp<S, A> widened = widened(mdp, level, objective, extreme, reward);
            int next = extreme(robust.on(widened).solve(), side, extreme);
            if (tried.contains(next)) {
                return new Confidence<>(
                        widened, extreme < mdp.states().size() ? mdp.states().get(extreme) : null);
            }
            extreme = next;
        }
    }

    /** The state, or the end state, that nature likes best. That is the one so far, unless another is proven to be. */
    private static int extreme(Solution<?, ?> solution, int side, int soFar) {
        if (solution.status().isCutShort()) {
            throw new Stopped(solution.status());
        }
        BoundedValues values = NumberedSolution.of(solution).answer;
        int best = IntStream.range(0, values.states())
                .boxed()
                .max(Comparator.comparingDouble(state -> side * values.value[state]))
                .orElseThrow();
        return values.lower[best] > values.upper[soFar] || values.upper[best] < values.lower[soFar] ? best : soFar;
    }

    private static <S, A> Mdp<S, A> widened(
            IndexedMdp<S, A> mdp, double level, Objective objective, int extreme, double reward) {
        int states = mdp.states().size();
        double[] counts = Objects.requireNonNull(mdp.namedRewards.get(Mdp.COUNT));
        List<List<Payout<S>>> seen = mdp.states().stream()
                .flatMap(state -> mdp.actions(state).stream().map(action -> mdp.payouts(state, action)))
                .toList();
        double surprise =
                Math.log(2.0 * seen.stream().mapToLong(each -> each.size() + 1L).sum() / (1 - level));
        BranchBuffer buffer = new BranchBuffer(Form.INTERVALS);
        IndexedBuilder<S, A> builder = new IndexedBuilder<>(mdp.states(), mdp.actions(), new Faults());
        for (int state = 0; state < states; state++) {
            if (mdp.choices().isTerminal(state)) {
                builder.terminal(state);
            }
            for (int pair : mdp.choices().pairsOf(state)) {
                int action = mdp.actionIndexOfPair(pair);
                double divergence = surprise / Math.max(0, counts[pair]);
                double left = 1;
                for (Payout<S> payout : seen.get(pair)) {
                    Outcome<S> outcome = payout.outcome();
                    double low = end(outcome.probability(), 0, divergence);
                    int next = outcome.next() == null ? NumberedMdp.NOWHERE : mdp.indexOf(outcome.next());
                    buffer.at(BranchBuffer.EVERY_STEP, end(outcome.probability(), 1, divergence))
                            .add(
                                    state,
                                    action,
                                    next,
                                    low,
                                    payout.reward(),
                                    outcome.terminal(),
                                    TransitionSink.EXACT,
                                    0);
                    left -= low;
                }
                // Nature takes all that it can of this one, and without a discount no interval may begin at 0.
                double most = Math.min(left, -Math.expm1(-divergence));
                buffer.at(BranchBuffer.EVERY_STEP, most)
                        .add(
                                state,
                                action,
                                extreme < states ? extreme : mdp.entered()[extreme - states],
                                objective.leak() > 0 || objective.horizon().isPresent() ? 0 : most,
                                reward,
                                extreme >= states,
                                TransitionSink.EXACT,
                                0);
            }
        }
        builder.costs(mdp.costs);
        Mdp<S, A> built = buffer.build(mdp.states(), () -> builder, Exits.DECLARED, /* renumber= */ false)
                .labelled(mdp.labels);
        return mdp.shares == null ? built : IndexedMdp.of(built).startingIn(mdp.shares);
    }

    /** The probability on the way from a share to 0 or to 1 that has a divergence from it. */
    private static double end(double share, double limit, double divergence) {
        double inside = Math.min(1, share);
        double outside = limit;
        for (int halving = 0; halving < HALVINGS; halving++) {
            double middle = (inside + outside) / 2;
            double own = share * Math.log(share / middle)
                    + (share >= 1 ? 0 : (1 - share) * Math.log((1 - share) / (1 - middle)));
            if (own <= divergence) {
                inside = middle;
            } else {
                outside = middle;
            }
        }
        return outside;
    }
}
