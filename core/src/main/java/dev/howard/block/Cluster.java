package dev.howard.block;

import dev.howard.run.Run;
import java.io.Serializable;
import java.util.function.UnaryOperator;

/** The blocks of a model, each with its {@link BlockIterate}. */
public interface Cluster {
    /** Mixing the results of more steps than this gains little. */
    int MOST_DEPTH = 20;

    /** Something to do to an iterate that needs neither its block nor any other. */
    @FunctionalInterface
    interface Change extends UnaryOperator<BlockIterate>, Serializable {}

    int blocks();

    /**
     * Has each block take a {@linkplain BlockIterate#step step}. It must see, in its own states and in its border, the {@linkplain
     * BlockIterate#values values} that their owners give for the step.
     *
     * @throws Run.Abandoned if the run must stop, with all blocks as they were; but not from the first step after a start or a change
     */
    BlockReport step(BlockStep step);

    BlockReport change(Change change);

    /** Whether a step that does not improve costs much less than one that does. */
    boolean evaluatesCheaply();

    /** The results of how many steps there is room for. */
    int depth();
}
