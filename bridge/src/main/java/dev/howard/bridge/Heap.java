package dev.howard.bridge;

/**
 * Has the memory of dropped models used again. Their large arrays lie in the old generation, which the collector would
 * rather grow than clear, until it had filled most of the machine.
 */
final class Heap {
    /** More than the young generation, so that small models never cost a collection. */
    private static final long SLACK_BYTES = 192L << 20;

    private static volatile long limit = SLACK_BYTES;

    private Heap() {}

    /**
     * Collects once the heap holds twice what was last found alive, so the time goes with what was allocated. Just after something
     * was dropped there is least to move, so it waits for that until the heap has doubled again.
     */
    static void collectIfGrown(boolean dropped) {
        if (used() > (dropped ? limit : 2 * limit)) {
            System.gc();
            limit = 2 * used() + SLACK_BYTES;
        }
    }

    private static long used() {
        return Runtime.getRuntime().totalMemory() - Runtime.getRuntime().freeMemory();
    }
}
