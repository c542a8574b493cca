package dev.howard.budget;

import dev.howard.store.StochasticPolicy;

/**
 * A policy that does not mix.
 *
 * @param policy by state, its pair
 * @param amounts what it earns of each of the {@link Amounts}, from the start
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
record PurePolicy(int[] policy, double[] amounts) {
    static PurePolicy of(int[] policy, Amounts<?, ?> all) {
        return new PurePolicy(policy, all.of(all.occupancy(shares(policy, all))));
    }

    static double[] shares(int[] policy, Amounts<?, ?> all) {
        return new StochasticPolicy(all.choices, policy, /* share= */ null).byPair();
    }
}
