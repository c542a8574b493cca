package dev.howard.analyze;

import dev.howard.model.Mdp;
import dev.howard.model.NumberedMdp;
import dev.howard.model.Objective;
import dev.howard.model.Outcome;
import dev.howard.model.Payout;
import dev.howard.session.StoredSolution;
import dev.howard.solve.Solution;
import dev.howard.solve.Solver;
import dev.howard.solve.Stopped;
import dev.howard.sparse.Choices;
import dev.howard.sparse.ChoicesBuilder;
import dev.howard.sparse.Vectors;
import dev.howard.store.IndexedMdp;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** The outcomes of the pairs that a policy takes, as samples whose weights can be changed. Amounts are the caller's. */
final class SampledRows {
    /** Each pair is given so many observations of an outcome that was never seen. */
    private static final double UNSEEN = 1;

    final List<Sample> samples = new ArrayList<>();

    private final StoredSolution<?, ?> solution;
    private final Objective plain;
    private final int states;

    /**
     * A pair that the policy takes. Its arrays are by outcome, and the last is the one that was never seen.
     *
     * @param next the number of a state, or of an end state
     */
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    record Sample(int state, int pair, double share, double size, int[] next, double[] reward, double[] chance) {}

    /** The unseen outcome leads to a state, and earns a reward. */
    <S, A> SampledRows(StoredSolution<S, A> solution, int unseenState, double unseenReward) {
        this.solution = solution;
        plain = solution.objective.softened(0);
        IndexedMdp<S, A> mdp = solution.mdp;
        states = mdp.choices().states;
        Map<Integer, Integer> ends = new HashMap<>();
        Arrays.stream(mdp.entered())
                .forEach(entered -> ends.put(entered, mdp.states().size() + ends.size()));
        double[] counts = Objects.requireNonNull(mdp.namedRewards.get(Mdp.COUNT));
        for (int state = 0; state < mdp.states().size(); state++) {
            solution.deadline().check();
            for (int pair : mdp.choices().pairsOf(state)) {
                double share = solution.shares.of(state, pair);
                if (share > 0) {
                    List<Payout<S>> seen = mdp.payouts(mdp.states().get(state), mdp.actionOfPair(pair));
                    double size = Math.max(0, counts[pair]) + UNSEEN;
                    Sample sample = new Sample(
                            state,
                            pair,
                            share,
                            size,
                            Vectors.filled(seen.size() + 1, unseenState),
                            Vectors.filled(seen.size() + 1, unseenReward),
                            Vectors.filled(seen.size() + 1, UNSEEN / size));
                    for (int k = 0; k < seen.size(); k++) {
                        Outcome<S> outcome = seen.get(k).outcome();
                        int next = outcome.next() == null ? NumberedMdp.NOWHERE : mdp.indexOf(outcome.next());
                        sample.next[k] = outcome.terminal() ? Objects.requireNonNull(ends.get(next)) : next;
                        sample.reward[k] = seen.get(k).reward();
                        sample.chance[k] = outcome.probability() * (1 - UNSEEN / size);
                    }
                    samples.add(sample);
                }
            }
        }
    }

    /** The policy's values under the samples' present weights. */
    Solution<?, ?> evaluate() {
        ChoicesBuilder chain = new ChoicesBuilder(
                states,
                states,
                samples.stream().mapToLong(sample -> sample.next.length).sum());
        double bonus = (plain.minimize() ? 1 : -1) * solution.objective.temperature();
        int place = 0;
        long mostTerms = 0;
        for (int state = 0; state < states; state++) {
            double reward = 0;
            long terms = 0;
            for (; place < samples.size() && samples.get(place).state == state; place++) {
                Sample sample = samples.get(place);
                for (int k = 0; k < sample.next.length; k++) {
                    double chance = Math.max(Double.MIN_NORMAL, sample.share * sample.chance[k]);
                    chain.rows.add(sample.next[k], chance);
                    reward += chance * (sample.reward[k] + bonus * Math.log(sample.share));
                    terms++;
                }
            }
            if (terms > 0) {
                chain.finishPair(reward, 0);
            }
            chain.finishState();
            mostTerms = Math.max(mostTerms, terms);
        }
        Choices choices = chain.build(solution.mdp.choices().rounding + (4.0 * mostTerms + 8) * Choices.ROUNDOFF);
        Solution<?, ?> found = Solver.of(solution.mdp.chain(choices), plain)
                .threads(solution.threads())
                .deadline(solution.deadline())
                .solve();
        if (found.status().isCutShort()) {
            throw new Stopped(found.status());
        }
        return found;
    }
}
