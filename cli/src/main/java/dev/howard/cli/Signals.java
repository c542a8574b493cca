package dev.howard.cli;

import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;

/**
 * Turns Ctrl-C, or a polite kill, into an interrupt of the solve, which then returns what it has. Either signal begins the
 * JVM's shutdown, and a hook holds that up until the answer is written. At any other time they end the process at once.
 */
final class Signals {
    private static final AtomicBoolean RECEIVED = new AtomicBoolean();

    private Signals() {}

    /** Does work that a signal may cut short. */
    static <T> T interrupting(Supplier<T> work) {
        Thread solver = Thread.currentThread();
        Thread hook = new Thread(() -> {
            RECEIVED.set(true);
            solver.interrupt();
            try {
                solver.join();
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
            }
        });
        Runtime.getRuntime().addShutdownHook(hook);
        try {
            return work.get();
        } finally {
            try {
                Runtime.getRuntime().removeShutdownHook(hook);
            } catch (IllegalStateException shuttingDown) {
                RECEIVED.set(true);
            }
            // Writing the answer may take more solving, as for a bias.
            Thread.interrupted();
        }
    }

    /**
     * Ends the process, or leaves it to end with the main thread. During a shutdown, the usual way would wait for ever. At
     * other times it searches all jars for a logger, which takes longer than a small run.
     */
    static void exit(int code) {
        if (RECEIVED.get()) {
            Runtime.getRuntime().halt(code);
        }
        if (code != 0 || isHeldOpen()) {
            System.exit(code);
        }
    }

    /** A model's own code may have left a thread running. */
    private static boolean isHeldOpen() {
        return Thread.getAllStackTraces().keySet().stream()
                .anyMatch(thread -> !thread.isDaemon() && !thread.equals(Thread.currentThread()));
    }
}
