package dev.howard.block;

import dev.howard.model.ModelException;

/** A sum without a discount, or an average, cannot be found by passes over the blocks of this model. */
public final class NeedsWholeModel extends ModelException {
    private static final long serialVersionUID = 1L;

    /** {@code need} says what the model lacks. */
    NeedsWholeModel(String need) {
        super("in blocks, as on Spark, this criterion needs " + need + ". Solve the model whole, on one machine");
    }
}
