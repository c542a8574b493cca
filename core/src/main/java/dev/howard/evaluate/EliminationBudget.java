package dev.howard.evaluate;

import java.util.function.BooleanSupplier;

/** What an elimination may still spend before it is given up. */
final class EliminationBudget {
    private final BooleanSupplier stop;

    /** At first, as many as fit in a quarter of the heap. */
    private long entries = Runtime.getRuntime().maxMemory() / 4 / (Integer.BYTES + Double.BYTES);

    private long operations;
    private long untilCheck;

    EliminationBudget(long operations, BooleanSupplier stop) {
        this.operations = operations;
        this.stop = stop;
    }

    boolean covers(double moreEntries, double moreOperations) {
        return moreEntries <= entries && moreOperations <= operations;
    }

    /** Returns whether the work may go on. */
    boolean spend(long moreEntries, long moreOperations) {
        entries -= moreEntries;
        operations -= moreOperations;
        untilCheck -= moreOperations;
        if (untilCheck < 0) {
            untilCheck = 1 << 20;
            operations = stop.getAsBoolean() ? -1 : operations;
        }
        return covers(0, 0);
    }
}
