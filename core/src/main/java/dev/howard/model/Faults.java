package dev.howard.model;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/** Collects what is wrong with a model, so that its owner can mend all of it at once. */
public final class Faults {
    /** So many faults are told in full, and the rest are counted. */
    public static final int TOLD = 20;

    /** Input with so many faults is no model with slips in it, and reading on would be wasted. */
    public static final int LIMIT = 100_000;

    private final List<String> told = new ArrayList<>();
    private final int limit;
    private int count;

    /** Gives up at {@link #LIMIT} faults. */
    public Faults() {
        this(LIMIT);
    }

    /** Gives up at so many faults. */
    public Faults(int limit) {
        this.limit = limit;
    }

    /**
     * Notes a fault.
     *
     * @throws Found if that reaches the limit
     */
    public void add(Supplier<String> message) {
        if (count++ < TOLD) {
            told.add(message.get());
        }
        if (count >= limit) {
            throwIfAny();
        }
    }

    /** Throws {@link Found} if there is a fault. */
    public void throwIfAny() {
        if (count > 0) {
            throw new Found(told, count, false);
        }
    }

    /** One or more faults. The message tells the first. */
    public static final class Found extends ModelException {
        private static final long serialVersionUID = 1L;

        private final String[] told;
        private final int count;

        private final boolean placed;

        private Found(List<String> told, int count, boolean placed) {
            super(told.get(0) + (count == 1 ? "" : " (the first of " + describe(count) + ")"));
            this.told = told.toArray(new String[0]);
            this.count = count;
            this.placed = placed;
        }

        /** The first {@link #TOLD} faults. */
        public List<String> told() {
            return List.of(told);
        }

        /** How many faults were found. */
        public int count() {
            return count;
        }

        /** The count in words. */
        public String summary() {
            return describe(count);
        }

        /** The same faults, each said to lie in a file or another place, unless that has been said. */
        public Found in(String place) {
            return placed
                    ? this
                    : new Found(
                            told().stream().map(fault -> place + ": " + fault).toList(), count, true);
        }

        private static String describe(int count) {
            return count == 1 ? "1 fault" : count + (count >= LIMIT ? " or more faults" : " faults");
        }
    }
}
