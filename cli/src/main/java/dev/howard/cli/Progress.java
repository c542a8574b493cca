package dev.howard.cli;

import dev.howard.io.text.Wording;
import dev.howard.method.Round;
import java.util.Timer;
import java.util.TimerTask;
import java.util.function.Supplier;

/** A line on a terminal that says how far long work has come. Anything else gets nothing. */
final class Progress {
    /** Java cannot tell whether standard error is a terminal, so the launcher says. */
    private static final boolean ON_TERMINAL = Boolean.getBoolean("howard.terminal");

    /** Goes before anything that is printed on standard error. */
    static final String WIPE = ON_TERMINAL ? "\r\033[K" : "";

    private static final long DELAY_MILLIS = 700;
    private static final long PERIOD_MILLIS = 200;

    private final Console console;
    private long rounds;
    private double bound;
    private long done;
    private String unit = "";
    private boolean running;

    Progress(Console console) {
        this.console = console;
    }

    /** Shows the line while some work, such as "loading", is done. */
    <T> T during(String activity, Supplier<T> work) {
        if (!ON_TERMINAL) {
            return work.get();
        }
        long start = System.nanoTime();
        Timer timer = new Timer(true);
        setRunning(true);
        timer.schedule(
                new TimerTask() {
                    @Override
                    public void run() {
                        show(activity + ", " + (long) ModelCommand.secondsSince(start) + " s");
                    }
                },
                DELAY_MILLIS,
                PERIOD_MILLIS);
        try {
            return work.get();
        } finally {
            timer.cancel();
            setRunning(false);
        }
    }

    synchronized void note(Round round) {
        rounds++;
        bound = round.bound();
    }

    /** Says how many of something, such as "state", are done. */
    synchronized void note(long count, String noun) {
        done = count;
        unit = noun;
    }

    private synchronized void show(String text) {
        String proven = Double.isFinite(bound) ? "bound " + Wording.roundedUp(bound) : "no bound yet";
        if (running) {
            console.err()
                    .append(WIPE
                            + text
                            + (rounds > 0
                                    ? ": round " + rounds + ", " + proven
                                    : done > 0 ? ": " + Wording.count(done, unit) : ""))
                    .flush();
        }
    }

    private synchronized void setRunning(boolean now) {
        running = now;
        rounds = done = 0;
        console.err().append(WIPE).flush();
    }
}
