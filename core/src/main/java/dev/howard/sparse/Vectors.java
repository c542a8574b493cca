package dev.howard.sparse;

import java.util.Arrays;
import java.util.function.IntToDoubleFunction;
import java.util.function.IntUnaryOperator;

/** Small operations on whole arrays. */
public final class Vectors {
    private Vectors() {}

    /** The largest magnitude among the first {@code length} numbers. */
    public static double largest(double[] numbers, int length) {
        double largest = 0;
        for (int i = 0; i < length; i++) {
            double size = Math.abs(numbers[i]);
            if (size > largest) {
                largest = size;
            }
        }
        return largest;
    }

    /** The least magnitude other than 0 among the first {@code length} numbers; infinite if there is none. */
    public static double smallest(double[] numbers, int length) {
        double smallest = Double.POSITIVE_INFINITY;
        for (int i = 0; i < length; i++) {
            double size = Math.abs(numbers[i]);
            if (size < smallest && size > 0) {
                smallest = size;
            }
        }
        return smallest;
    }

    /** A product that is 0 only if a factor is. */
    public static double product(double one, double other) {
        double product = one * other;
        return product != 0 || one == 0 || other == 0 ? product : Math.copySign(Double.MIN_VALUE, product);
    }

    public static double[] times(double[] numbers, double factor) {
        double[] product = new double[numbers.length];
        for (int i = 0; i < product.length; i++) {
            product[i] = factor * numbers[i];
        }
        return product;
    }

    /** The numbers at some indices. */
    public static double[] gather(double[] numbers, int[] indices) {
        double[] picked = new double[indices.length];
        for (int i = 0; i < picked.length; i++) {
            picked[i] = numbers[indices[i]];
        }
        return picked;
    }

    public static int[] gather(int[] numbers, int[] indices) {
        int[] picked = new int[indices.length];
        for (int i = 0; i < picked.length; i++) {
            picked[i] = numbers[indices[i]];
        }
        return picked;
    }

    public static boolean isZero(double[] numbers) {
        for (double number : numbers) {
            if (number != 0) {
                return false;
            }
        }
        return true;
    }

    public static boolean areFinite(double[] numbers) {
        for (double number : numbers) {
            if (!Double.isFinite(number)) {
                return false;
            }
        }
        return true;
    }

    public static double sum(double[] numbers) {
        double sum = 0;
        for (double number : numbers) {
            sum += number;
        }
        return sum;
    }

    /** The number of places in which two arrays differ. */
    public static int differences(int[] one, int[] other) {
        int count = 0;
        for (int i = 0; i < one.length; i++) {
            count += one[i] == other[i] ? 0 : 1;
        }
        return count;
    }

    /** Whether a stretch of numbers, taken as unsigned, ascends strictly. */
    public static boolean ascends(int[] numbers, int from, int to) {
        int k = from + 1;
        while (k < to && Integer.compareUnsigned(numbers[k - 1], numbers[k]) < 0) {
            k++;
        }
        return k >= to;
    }

    /** How many items a stretch of their numbers calls for: the largest plus 1. Negative if a number is, or if that sum overflows. */
    public static int count(int[] numbers, int from, int to) {
        int largest = -1;
        int signs = 0;
        for (int k = from; k < to; k++) {
            largest = Math.max(largest, numbers[k]);
            signs |= numbers[k];
        }
        return signs < 0 ? -1 : largest + 1;
    }

    public static void reverse(int[] numbers) {
        for (int i = 0, j = numbers.length - 1; i < j; i++, j--) {
            int first = numbers[i];
            numbers[i] = numbers[j];
            numbers[j] = first;
        }
    }

    /** Adds the same to each number. */
    public static void shift(double[] numbers, double by) {
        shift(numbers, by, WorkerPool.SERIAL);
    }

    public static void shift(double[] numbers, double by, WorkerPool pool) {
        if (by != 0) {
            pool.forEach(numbers.length, numbers.length, (from, to) -> {
                for (int i = from; i < to; i++) {
                    numbers[i] += by;
                }
            });
        }
    }

    /** Adds {@code terms} to {@code sums}. */
    public static void add(double[] sums, double[] terms) {
        add(sums, 1, terms, 0, sums.length);
    }

    /** Adds a multiple of a stretch of {@code terms} to {@code sums}. */
    public static void add(double[] sums, double factor, double[] terms, int from, int to) {
        for (int i = from; i < to; i++) {
            sums[i] += factor * terms[i];
        }
    }

    /** Writes a stretch of {@code a - b}. */
    public static void subtract(double[] a, double[] b, double[] out, int from, int to) {
        for (int i = from; i < to; i++) {
            out[i] = a[i] - b[i];
        }
    }

    /** Writes a stretch of the products of {@code a} and {@code b}. */
    public static void multiply(double[] a, double[] b, double[] out, int from, int to) {
        for (int i = from; i < to; i++) {
            out[i] = a[i] * b[i];
        }
    }

    /** What a function gives for the numbers from 0 up to {@code length}. */
    public static double[] tabulate(int length, IntToDoubleFunction entry) {
        double[] numbers = new double[length];
        Arrays.setAll(numbers, entry);
        return numbers;
    }

    public static int[] tabulateInts(int length, IntUnaryOperator entry) {
        int[] numbers = new int[length];
        Arrays.setAll(numbers, entry);
        return numbers;
    }

    public static double[] filled(int length, double value) {
        double[] numbers = new double[length];
        Arrays.fill(numbers, value);
        return numbers;
    }

    public static int[] filled(int length, int value) {
        int[] numbers = new int[length];
        Arrays.fill(numbers, value);
        return numbers;
    }

    /** The numbers from 0 up to {@code length}. */
    public static int[] identity(int length) {
        int[] numbers = new int[length];
        for (int i = 0; i < length; i++) {
            numbers[i] = i;
        }
        return numbers;
    }
}
