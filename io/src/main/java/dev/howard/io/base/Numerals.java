package dev.howard.io.base;

import ch.randelshofer.fastdoubleparser.JavaDoubleParser;
import dev.howard.model.ModelException;
import dev.howard.store.IndexedList;
import dev.howard.store.TransitionSink;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.function.IntSupplier;
import tools.jackson.core.io.NumberOutput;

/** Reads numbers as people write them: decimals, fractions, percentages and infinities. */
public final class Numerals {
    private static final int MAX_NUMERAL_LENGTH = 2000;

    private int places;

    // The last plain number. A column often repeats one, as it does a choice's reward for each outcome.
    private final char[] last = new char[32];
    private int lastLength = -1;
    private double lastValue;

    /** The library reads bytes faster than characters, and without making garbage. */
    private final byte[] ascii = new byte[32];

    /** A number that is not 0, but would be as a double. The message quotes it and says what to do. */
    public static final class Underflow extends NumberFormatException {
        private static final long serialVersionUID = 1L;

        Underflow(String written) {
            super(quote(written) + " is not 0, but too small for a double; write 0 if it is meant to count for"
                    + " nothing, or else a number of at least 1e-300");
        }
    }

    /** The decimal places of the number last read, or {@link TransitionSink#EXACT} if it was a fraction. */
    public int places() {
        return places;
    }

    /** Reads a number, or throws {@link NumberFormatException}. */
    public double parse(String text) {
        return parse(text.toCharArray(), 0, text.length());
    }

    /** Reads a number, or throws {@link NumberFormatException}. */
    public double parse(char[] text, int from, int to) {
        double value = plain(text, from, to);
        return Double.isNaN(value) ? parseUnusual(new String(text, from, to - from)) : value;
    }

    /** Reads a number of nothing but digits, signs, a point and an exponent, in a double's range. All else gives NaN. */
    public double plain(char[] text, int from, int to) {
        if (to - from == lastLength && Arrays.equals(text, from, to, last, 0, lastLength)) {
            return lastValue;
        }
        lastLength = -1;
        double value = from == to ? Double.NaN : parsePlain(text, from, to);
        if (to - from <= last.length && !Double.isNaN(value)) {
            lastLength = to - from;
            System.arraycopy(text, from, last, 0, lastLength);
            lastValue = value;
        }
        return value;
    }

    private double parsePlain(char[] text, int from, int to) {
        int length = to - from;
        byte[] bytes = length <= ascii.length ? ascii : new byte[length];
        int point = -1;
        int exponent = length;
        for (int k = 0; k < length; k++) {
            char c = text[from + k];
            bytes[k] = (byte) c;
            if ((char) (c - '0') < 10) {
                continue;
            }
            if (c == '.') {
                point = k;
            } else if (c == 'e' || c == 'E') {
                exponent = k;
            } else if (c != '-' && c != '+') {
                return Double.NaN;
            }
        }
        try {
            double value = JavaDoubleParser.parseDouble(bytes, 0, length);
            double power =
                    exponent == length ? 0 : JavaDoubleParser.parseDouble(bytes, exponent + 1, length - exponent - 1);
            int decimals = point < 0 ? 0 : exponent - point - 1;
            places = Math.max(0, Math.min(TransitionSink.EXACT, (int) (decimals - power)));
            return Double.isInfinite(value) || (value == 0 && !isZero(bytes, exponent)) ? Double.NaN : value;
        } catch (NumberFormatException e) {
            return Double.NaN;
        }
    }

    private static boolean isZero(byte[] digits, int length) {
        for (int k = 0; k < length; k++) {
            if (digits[k] > '0') {
                return false;
            }
        }
        return true;
    }

    private double parseUnusual(String written) {
        String text = tidy(written);
        places = TransitionSink.EXACT;
        return switch (text.toLowerCase(Locale.ROOT)) {
            case "inf", "+inf", "infinity", "+infinity", "\u221E" -> Double.POSITIVE_INFINITY;
            case "-inf", "-infinity", "-\u221E" -> Double.NEGATIVE_INFINITY;
            case "nan" -> Double.NaN;
            default -> {
                BigDecimal number = decimal(text);
                places = text.contains("/") ? places : Math.max(0, Math.min(places, number.scale()));
                double value = rounded(number, written);
                if (Double.isInfinite(value)) {
                    throw new NumberFormatException();
                }
                yield value;
            }
        };
    }

    private static String tidy(String written) {
        if (written.length() > MAX_NUMERAL_LENGTH) {
            throw new NumberFormatException();
        }
        return written.replace('\u2212', '-')
                .replace('\u00A0', ' ')
                .replace('\u202F', ' ')
                .strip();
    }

    /** A finite number with all of its digits, or 34 of a fraction's. Other text throws {@link NumberFormatException}. */
    public static BigDecimal decimal(String written) {
        String text = tidy(written);
        boolean percent = text.endsWith("%");
        String[] parts = text.substring(0, text.length() - (percent ? 1 : 0)).split("/", 2);
        try {
            BigDecimal number = new BigDecimal(parts[0].strip()).scaleByPowerOfTen(percent ? -2 : 0);
            return parts.length == 1 ? number : number.divide(new BigDecimal(parts[1].strip()), MathContext.DECIMAL128);
        } catch (ArithmeticException e) {
            throw new NumberFormatException(e.getMessage());
        }
    }

    private static double rounded(BigDecimal number, String written) {
        double value = number.doubleValue();
        if (value == 0 && number.signum() != 0) {
            throw new Underflow(written);
        }
        return value;
    }

    /** The quotient, rounded once for all practical purposes; NaN if it has none. */
    public static double ratio(BigInteger numerator, BigInteger denominator) {
        if (denominator.signum() == 0) {
            return Double.NaN;
        }
        BigDecimal quotient = new BigDecimal(numerator).divide(new BigDecimal(denominator), MathContext.DECIMAL128);
        try {
            return rounded(quotient, quotient.stripTrailingZeros().toString().replace('E', 'e'));
        } catch (Underflow e) {
            throw new ModelException("the rational " + e.getMessage(), e);
        }
    }

    /** A short text that reads back as the same number. */
    public static String format(double number) {
        if (Double.isInfinite(number)) {
            return number > 0 ? "inf" : "-inf";
        }
        return number == Math.rint(number) && Math.abs(number) < 1e15
                ? Long.toString((long) number)
                : NumberOutput.toString(number, true);
    }

    /** The number that a text spells in the plainest way, as "7" does and "07" does not; or -1. */
    public static int index(String text) {
        return index(text, 0, text.length());
    }

    static int index(String text, int from, int to) {
        if (from == to || to - from > 10 || (text.charAt(from) == '0' && to - from > 1)) {
            return -1;
        }
        long number = 0;
        for (int k = from; k < to; k++) {
            char digit = text.charAt(k);
            if (digit < '0' || digit > '9') {
                return -1;
            }
            number = 10 * number + digit - '0';
        }
        return number < Integer.MAX_VALUE ? (int) number : -1;
    }

    /** The names "0", "1" and so on, made on demand. */
    public static List<String> names(IntSupplier count) {
        return new IndexedList<>(count, Integer::toString, name -> name instanceof String text ? index(text) : -1);
    }

    /** Some input, cut to a length that suits a message. */
    public static String quote(String text) {
        return "'" + (text.length() > 60 ? text.substring(0, 60) + "..." : text).replaceAll("\\p{Cntrl}", "?") + "'";
    }
}
