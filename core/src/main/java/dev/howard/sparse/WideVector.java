package dev.howard.sparse;

import java.math.BigInteger;
import java.util.Arrays;
import java.util.stream.DoubleStream;

/**
 * Numbers that are sums of doubles, kept exactly, in fixed point. Two of them can differ by 1e-200 beside a value of 1,
 * and the difference still has all its digits. Tens of times slower than doubles.
 */
public final class WideVector {
    /** The bits after the point: enough for the smallest double. */
    private static final int POINT = 1075;

    private final BigInteger[] numbers;
    private boolean finite = true;

    public WideVector(int length) {
        numbers = new BigInteger[length];
        Arrays.fill(numbers, BigInteger.ZERO);
    }

    /** Whether every double that was put in was finite. Others count as 0. */
    public boolean isFinite() {
        return finite;
    }

    /** Rounded, like {@link #difference}, to within twice {@link Choices#ROUNDOFF}. */
    public double get(int i) {
        return toDouble(numbers[i]);
    }

    /** Doubles whose sum is exactly a number, the largest first. */
    public double[] terms(int i) {
        DoubleStream.Builder terms = DoubleStream.builder();
        BigInteger rest = numbers[i];
        for (double term = toDouble(rest); term != 0 && Double.isFinite(term); term = toDouble(rest)) {
            terms.add(term);
            rest = rest.subtract(fromDouble(term));
        }
        return terms.build().toArray();
    }

    public double difference(int i, int minus) {
        return toDouble(numbers[i].subtract(numbers[minus]));
    }

    public void set(int i, double value) {
        numbers[i] = fromDouble(value);
    }

    /** Sets one number to another plus an offset. */
    public void set(int i, int base, double offset) {
        numbers[i] = numbers[base].add(fromDouble(offset));
    }

    public void add(WideVector other) {
        Arrays.setAll(numbers, i -> numbers[i].add(other.numbers[i]));
        finite &= other.finite;
    }

    private BigInteger fromDouble(double value) {
        if (!Double.isFinite(value)) {
            finite = false;
            return BigInteger.ZERO;
        }
        int exponent = Math.getExponent(value) - 52;
        return BigInteger.valueOf((long) Math.scalb(value, -exponent)).shiftLeft(exponent + POINT);
    }

    private static double toDouble(BigInteger number) {
        int dropped = Math.max(0, number.bitLength() - 62);
        return Math.scalb((double) number.shiftRight(dropped).longValue(), dropped - POINT);
    }
}
