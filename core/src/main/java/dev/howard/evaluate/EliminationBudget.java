package dev.howard.evaluate;

import java.util.function.BooleanSupplier;

/** What an elimination may still spend before it is given up. */
final class EliminationBudget {
    private final BooleanSupplier stop;
    private long entries;
    private long operations;
    private long untilCheck;

    private EliminationBudget(long entries, long operations, BooleanSupplier stop) {
        this.entries = entries;
        this.operations = operations;
        this.stop = stop;
    }

    /** So many operations, and as many entries as fit in a quarter of the heap. */
    static EliminationBudget of(long operations, BooleanSupplier stop) {
        return new EliminationBudget(
                Runtime.getRuntime().maxMemory() / 4 / (Integer.BYTES + Double.BYTES), operations, stop);
    }

    EliminationBudget copy() {
        return new EliminationBudget(entries, operations, stop);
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
