package dev.howard.oracle;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import org.apache.commons.numbers.fraction.BigFraction;

/** A rational, an infinity, or a sum that has no limit. */
public record Exact(BigFraction finite, double special) implements Comparable<Exact> {
    public static final Exact INFINITY = new Exact(BigFraction.ZERO, Double.POSITIVE_INFINITY);
    public static final Exact MINUS_INFINITY = new Exact(BigFraction.ZERO, Double.NEGATIVE_INFINITY);
    public static final Exact NO_LIMIT = new Exact(BigFraction.ZERO, Double.NaN);

    public static Exact of(BigFraction number) {
        return new Exact(number, 0);
    }

    public static Exact of(double number) {
        return Double.isFinite(number) ? of(fraction(new BigDecimal(number))) : new Exact(BigFraction.ZERO, number);
    }

    static BigFraction fraction(BigDecimal decimal) {
        BigDecimal plain = decimal.setScale(Math.max(0, decimal.scale()));
        return BigFraction.of(plain.unscaledValue(), BigInteger.TEN.pow(plain.scale()));
    }

    public boolean hasLimit() {
        return !Double.isNaN(special);
    }

    public double toDouble() {
        return special != 0
                ? special
                : new BigDecimal(finite.getNumerator())
                        .divide(new BigDecimal(finite.getDenominator()), MathContext.DECIMAL128)
                        .doubleValue();
    }

    @Override
    public int compareTo(Exact other) {
        return special != 0 || other.special != 0
                ? Double.compare(special, other.special)
                : finite.subtract(other.finite).signum();
    }

    @Override
    public String toString() {
        return Double.toString(toDouble());
    }
}
