package dev.howard.io.text;

import dev.howard.io.base.Numerals;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.Locale;

/** Names, counts and rounded numbers, as answers and messages write them. */
public final class Wording {
    private static final int DIGITS = 9;

    private Wording() {}

    /** Such as "time_limit". */
    public static String name(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT);
    }

    /** The name of a fact or a table, such as "mean_loss". */
    public static String key(String name) {
        return name.replace(' ', '_');
    }

    /** Such as "1 state" or "4,221 pairs". */
    public static String count(long number, String noun) {
        StringBuilder digits = new StringBuilder(Long.toString(number));
        for (int at = digits.length() - 3; at > 0; at -= 3) {
            digits.insert(at, ',');
        }
        return digits + " " + noun + (number == 1 ? "" : "s");
    }

    /** A number in as many digits as people read. */
    public static String rounded(double number, RoundingMode mode) {
        if (!Double.isFinite(number)) {
            return Numerals.format(number);
        }
        BigDecimal rounded = new BigDecimal(number, new MathContext(DIGITS, mode)).stripTrailingZeros();
        return Math.abs(number) >= 1 && Math.abs(number) < 1e15 ? rounded.toPlainString() : rounded.toString();
    }

    /** A number in as few digits as a sentence needs. */
    public static String brief(double number) {
        return rounded(
                Double.isFinite(number) ? new BigDecimal(number, new MathContext(5)).doubleValue() : number,
                RoundingMode.HALF_EVEN);
    }

    /** A finite number, rounded up to two digits, so that a bound stays true. */
    public static String roundedUp(double number) {
        BigDecimal rounded = new BigDecimal(number, new MathContext(2, RoundingMode.UP)).stripTrailingZeros();
        return number >= 1 && number < 1e9
                ? rounded.toPlainString()
                : rounded.toString().replace('E', 'e');
    }
}
