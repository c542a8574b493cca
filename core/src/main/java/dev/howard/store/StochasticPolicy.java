package dev.howard.store;

import static dev.howard.sparse.Choices.NONE;
import static dev.howard.sparse.Choices.ROUNDOFF;

import dev.howard.model.ModelException;
import dev.howard.model.Policy;
import dev.howard.sparse.Choices;
import dev.howard.sparse.ChoicesBuilder;
import dev.howard.sparse.ExpectedReward;
import dev.howard.sparse.Vectors;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.IntPredicate;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A policy in numbers: the probability of each pair.
 *
 * @param likeliest by state, its likeliest pair
 * @param share by pair; null if the likeliest are certain
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public record StochasticPolicy(Choices choices, int[] likeliest, double @Nullable [] share) {

    /**
     * Asks the policy about each state that has actions, and checks its answers.
     *
     * @param choices the model's, with the rewards that count
     * @param over the states in which no action is taken, whatever the model gives them
     */
    public static <S, A> StochasticPolicy of(
            Policy<S, A> policy, IndexedMdp<S, A> mdp, Choices choices, IntPredicate over) {
        int[] likeliest = Vectors.filled(choices.states, NONE);
        double[] share = new double[choices.pairs()];
        boolean certain = true;
        for (int state = 0; state < mdp.states().size(); state++) {
            if (!choices.isTerminal(state)) {
                likeliest[state] =
                        over.test(state) ? askIfKnown(policy, mdp, state, share) : ask(policy, mdp, state, share);
                certain &= share[likeliest[state]] == 1 && support(choices, share, state) == 1;
            }
        }

        return new StochasticPolicy(choices, likeliest, certain ? null : share);
    }

    /** From the probability of each pair, which it keeps. */
    public static StochasticPolicy of(double[] share, Choices choices) {
        int[] likeliest = choices.firstPairs();
        boolean certain = true;
        for (int state = 0; state < choices.states; state++) {
            for (int pair = choices.firstPair[state]; pair < choices.firstPair[state + 1]; pair++) {
                likeliest[state] = share[pair] > share[likeliest[state]] ? pair : likeliest[state];
            }
            certain &= support(choices, share, state) <= 1;
        }
        return new StochasticPolicy(choices, likeliest, certain ? null : share);
    }

    public boolean isCertain() {
        return share == null;
    }

    /** The pair of a state, or {@link Choices#NONE} if it has none or mixes several. */
    public int certainPair(int state) {
        return share == null || support(choices, share, state) == 1 ? likeliest[state] : NONE;
    }

    public double of(int state, int pair) {
        return share != null ? share[pair] : pair == likeliest[state] ? 1 : 0;
    }

    /** The actions that it may take in a state, with their probabilities. */
    public <A> Map<A, Double> named(IndexedMdp<?, A> mdp, int state) {
        Map<A, Double> taken = new LinkedHashMap<>();
        for (int pair = choices.firstPair[state]; pair < choices.firstPair[state + 1]; pair++) {
            if (of(state, pair) > 0) {
                taken.put(mdp.actionOfPair(pair), of(state, pair));
            }
        }
        return Collections.unmodifiableMap(taken);
    }

    /** A fresh array of the probability of each pair. */
    public double[] byPair() {
        if (share != null) {
            return share.clone();
        }
        double[] certain = new double[choices.pairs()];
        Arrays.stream(likeliest).filter(pair -> pair != NONE).forEach(pair -> certain[pair] = 1);
        return certain;
    }

    /** A copy, for a process with the same pairs. It may have another number of end states. */
    public StochasticPolicy on(Choices other) {
        return new StochasticPolicy(
                other,
                Vectors.tabulateInts(other.states, state -> state < likeliest.length ? likeliest[state] : NONE),
                share);
    }

    /** This policy, but certain of the pairs that another gives. */
    public StochasticPolicy overriddenBy(int[] policy) {
        int[] first = likeliest.clone();
        double[] mixed = share == null ? null : share.clone();
        boolean certain = true;
        for (int state = 0; state < policy.length; state++) {
            if (policy[state] != NONE) {
                first[state] = policy[state];
                if (mixed != null) {
                    Arrays.fill(mixed, choices.firstPair[state], choices.firstPair[state + 1], 0);
                    mixed[policy[state]] = 1;
                }
            }
            certain &= policy[state] != NONE || choices.isTerminal(state);
        }
        return new StochasticPolicy(choices, first, certain ? null : mixed);
    }

    /** The process under this policy: one pair in each state that has any. */
    public Choices chain() {
        if (share == null) {
            return choices.following(likeliest);
        }
        ChoicesBuilder chain = new ChoicesBuilder(choices.states, choices.states, choices.rows.entries());
        ExpectedReward reward = new ExpectedReward();
        long mostTerms = 0;
        double[] byTick = choices.clock == null ? share : sharesOfTime();
        for (int state = 0; state < choices.states; state++) {
            if (!choices.isTerminal(state)) {
                mostTerms = Math.max(mostTerms, mix(chain, reward, byTick, state));
            }
            chain.finishState();
        }
        Choices.Clock clock = choices.clock;
        Choices mixed = chain.build((clock == null ? 1 : 2) * choices.rounding + (4.0 * mostTerms + 8) * ROUNDOFF);
        return clock == null ? mixed : mixed.on(new Choices.Clock(meanDurations(), clock.tick()));
    }

    /** Of the states that have actions. */
    private double[] meanDurations() {
        return IntStream.range(0, choices.states)
                .filter(state -> !choices.isTerminal(state))
                .mapToDouble(state -> mean(state, choices::duration))
                .toArray();
    }

    /** By pair, its share of the time that is spent in its state. A policy chooses once for each timed step. */
    private double[] sharesOfTime() {
        double[] shares = Vectors.tabulate(choices.pairs(), choices::duration);
        for (int state = 0; state < choices.states; state++) {
            double mean = mean(state, choices::duration);
            for (int pair = choices.firstPair[state]; pair < choices.firstPair[state + 1]; pair++) {
                shares[pair] = Vectors.product(of(state, pair), shares[pair] / mean);
            }
        }
        return shares;
    }

    /** The mean of a number by pair, over the choice in a state. */
    public double mean(int state, IntToDoubleFunction ofPair) {
        double sum = 0;
        for (int pair = choices.firstPair[state]; pair < choices.firstPair[state + 1]; pair++) {
            sum += of(state, pair) > 0 ? of(state, pair) * ofPair.applyAsDouble(pair) : 0;
        }
        return sum;
    }

    /** The same, where each choice also earns its entropy times a temperature. */
    public Choices chain(double temperature) {
        Choices chain = chain();
        if (share == null || temperature == 0) {
            return chain;
        }
        double[] rewards = chain.reward.clone();
        double[] errors = Vectors.tabulate(chain.pairs(), chain::rewardError);
        for (int state = 0; state < choices.states; state++) {
            if (support(choices, share, state) > 1) {
                double entropy = 0;
                for (int pair = choices.firstPair[state]; pair < choices.firstPair[state + 1]; pair++) {
                    entropy -= share[pair] > 0 ? share[pair] * Math.log(share[pair]) : 0;
                }
                int own = chain.firstPair[state];
                errors[own] += chain.rounding * (Math.abs(rewards[own]) + temperature * (1 + entropy));
                rewards[own] += temperature * entropy;
            }
        }
        return chain.withRewards(rewards, errors);
    }

    /** Returns the number of terms that it added up. */
    private long mix(ChoicesBuilder chain, ExpectedReward reward, double[] shares, int state) {
        double likeliestShare = shares[likeliest[state]];
        boolean even = true;
        for (int pair = choices.firstPair[state]; pair < choices.firstPair[state + 1]; pair++) {
            even &= shares[pair] == 0 || shares[pair] == likeliestShare;
        }
        reward.clear();
        double total = 0;
        double gross = 0;
        double error = 0;
        long terms = 0;
        for (int pair = choices.firstPair[state]; pair < choices.firstPair[state + 1]; pair++) {
            if (shares[pair] > 0) {
                for (int k = choices.begin(pair); k < choices.end(pair); k++) {
                    chain.rows.add(choices.rows.column[k], Vectors.product(shares[pair], choices.rows.probability[k]));
                }

                // Equal shares, such as thirds, are exact as weights of 1.
                double weight = even ? 1 : shares[pair];
                reward.add(weight, choices.reward[pair]);
                total += weight;
                gross += shares[pair] * Math.abs(choices.reward[pair]);
                error += shares[pair] * choices.rewardError(pair);
                terms += 1 + choices.end(pair) - choices.begin(pair);
            }
        }
        double net = reward.sum(total, support(choices, shares, state));
        // A reward that is itself a sum of gains and losses brings their rounding with it.
        if (net == 0 || (Math.abs(net) <= error && gross > 2 * Math.abs(net))) {
            chain.finishPair(0, 0);
        } else {
            chain.finishPair(
                    net, 1.01 * error + reward.error() + 2 * choices.rounding * Math.max(0, gross - Math.abs(net)));
        }
        return terms;
    }

    private static int support(Choices choices, double[] share, int state) {
        int count = 0;
        for (int pair = choices.firstPair[state]; pair < choices.firstPair[state + 1]; pair++) {
            count += share[pair] > 0 ? 1 : 0;
        }
        return count;
    }

    /** In a target or an avoided state no action is taken, so a policy need not have one. The first then stands in. */
    private static <S, A> int askIfKnown(Policy<S, A> policy, IndexedMdp<S, A> mdp, int state, double[] share) {
        try {
            return ask(policy, mdp, state, share);
        } catch (RuntimeException unknown) {
            int first = mdp.choices().firstPair[state];
            Arrays.fill(share, first, mdp.choices().firstPair[state + 1], 0);
            share[first] = 1;
            return first;
        }
    }

    /** Writes the shares of one state, and returns its likeliest pair. */
    private static <S, A> int ask(Policy<S, A> policy, IndexedMdp<S, A> mdp, int state, double[] share) {
        S label = mdp.states().get(state);
        Choices choices = mdp.choices();
        int first = choices.firstPair[state];
        int end = choices.firstPair[state + 1];
        Map<A, Double> given = policy.probabilities(label, mdp.actions(label));
        if (given.isEmpty()) {
            throw new ModelException(
                    "the policy gives no action for state '" + label + "'; add one of " + mdp.actions(label));
        }
        double sum = 0;
        int found = 0;
        int likeliest = first;
        for (int pair = first; pair < end; pair++) {
            Double chance = given.get(mdp.actionOfPair(pair));
            found += chance == null ? 0 : 1;
            share[pair] = chance == null ? 0 : chance;
            sum += share[pair];
            likeliest = share[pair] > share[likeliest] ? pair : likeliest;
        }
        if (found < given.size()) {
            // Refuses an action that the state does not have, unless it is never taken.
            given.forEach((action, chance) -> {
                if (chance != 0) {
                    mdp.pairOf(state, action);
                }
            });
        }
        Policy.check(label, given);
        for (int pair = first; pair < end; pair++) {
            share[pair] /= sum;
        }
        return likeliest;
    }
}
