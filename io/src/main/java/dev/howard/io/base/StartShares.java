package dev.howard.io.base;

import java.util.Arrays;
import java.util.function.Consumer;

/** Turns a start distribution into whole shares, since a model's start is a list in which a state may be repeated. */
public final class StartShares {
    private static final int MAX_SHARES = 1_000_000;

    /** A share is whole if it misses by no more than this, which is above the error of a double's product. */
    private static final double MAX_SHARE_ERROR = 1e-9;

    private StartShares() {}

    /** By state, its share: exact if the probabilities have a common denominator up to a million, and else with a note. */
    public static int[] of(double[] chances, Consumer<String> notes) {
        double total = Arrays.stream(chances).sum();
        double[] distinct =
                Arrays.stream(chances).filter(chance -> chance > 0).distinct().toArray();
        if (distinct.length == 1) {
            return Arrays.stream(chances).mapToInt(chance -> chance > 0 ? 1 : 0).toArray();
        }
        int denominator = 1;
        while (denominator < MAX_SHARES && !areWhole(distinct, denominator / total)) {
            denominator++;
        }
        double scale = denominator / total;
        if (!areWhole(distinct, scale) || Math.abs(total - 1) > 1e-6) {
            notes.accept("the start's probabilities were scaled to sum to 1, and rounded to millionths");
        }
        return Arrays.stream(chances)
                .mapToInt(chance -> chance > 0 ? (int) Math.max(1, Math.round(chance * scale)) : 0)
                .toArray();
    }

    private static boolean areWhole(double[] chances, double scale) {
        for (double chance : chances) {
            if (!(chance * scale > 0.5 && Math.abs(chance * scale - Math.rint(chance * scale)) <= MAX_SHARE_ERROR)) {
                return false;
            }
        }
        return true;
    }
}
