package dev.howard.io.text;

import java.math.BigDecimal;
import java.util.concurrent.FutureTask;

/** JDK 25 takes as long to set {@link BigDecimal} up as howard takes to read a small model. */
public final class Decimals {
    private Decimals() {}

    /** Has that done on another thread, for a program that is starting. */
    public static void prepare() {
        Thread thread = new Thread(new FutureTask<>(() -> BigDecimal.ONE));
        thread.setDaemon(true);
        thread.start();
    }
}
