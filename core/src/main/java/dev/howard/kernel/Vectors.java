package dev.howard.kernel;

import java.util.Arrays;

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

    public static boolean isZero(double[] numbers) {
        for (double number : numbers) {
            if (number != 0) {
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

    public static void reverse(int[] numbers) {
        for (int i = 0, j = numbers.length - 1; i < j; i++, j--) {
            int first = numbers[i];
            numbers[i] = numbers[j];
            numbers[j] = first;
        }
    }

    /** Adds the same to each number. */
    public static void shift(double[] numbers, double by) {
        for (int i = 0; i < numbers.length; i++) {
            numbers[i] += by;
        }
    }

    /** Adds {@code terms} to {@code sums}. */
    public static void add(double[] sums, double[] terms) {
        for (int i = 0; i < sums.length; i++) {
            sums[i] += terms[i];
        }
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
