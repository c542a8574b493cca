package dev.howard.block;

/** The blocks of a model, each with its {@link Shard}. */
public interface Cluster {
    /** Mixing the results of more steps than this gains little. */
    int DEEPEST = 20;

    int blocks();

    /**
     * Has each block take a {@linkplain Shard#step step}. It must see, in its own states and in its border, the {@linkplain
     * Shard#values values} that their owners give for the order.
     */
    Report step(Order order);

    /** Whether a step that does not improve costs much less than one that does. */
    boolean evaluatesCheaply();

    /** The results of how many steps there is room for. */
    int depth();
}
