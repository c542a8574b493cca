package dev.howard.budget;

import dev.howard.sparse.Vectors;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.util.Arrays;
import java.util.Comparator;
import java.util.stream.IntStream;

/**
 * The best mixture of some policies: the largest {@code sum w gain} with {@code sum w room >= 0} in each row, for weights
 * {@code w >= 0} that sum to 1. The policies come to differ in their last digits alone, so the simplex method runs on whole
 * numbers, with Bareiss's exact division and Bland's rule. A row that cannot be met is missed by as little as possible.
 */
final class Master {
    /** The binary digits that are kept of the largest number in a row. */
    private static final int DIGITS = 62;

    /** In those units, what it costs to miss a row. No gain makes up for it. */
    private static final BigInteger PENALTY = BigInteger.ONE.shiftLeft(200);

    final double[] weights;

    /** By row, the gain from one more unit of room. */
    final double[] prices;

    final boolean feasible;

    /** The rows, then that of the weights' sum, then the objective. Its columns are weights, slacks, misses and a constant. */
    private final BigInteger[][] table;

    private final int[] basis;
    private final int constant;
    private BigInteger denominator = BigInteger.ONE;

    /** {@code gains} is by policy, and {@code room} by row and policy. */
    Master(double[] gains, double[][] room) {
        int rows = room.length;
        int count = gains.length;
        constant = count + 2 * rows;
        table = new BigInteger[rows + 2][constant + 1];
        basis = new int[rows + 1];
        Arrays.stream(table).forEach(row -> Arrays.fill(row, BigInteger.ZERO));
        int[] shifts = new int[rows];
        for (int row = 0; row < rows; row++) {
            shifts[row] = writeNegated(room[row], table[row]);
            table[row][count + row] = BigInteger.ONE;
            table[row][count + rows + row] = BigInteger.ONE.negate();
            table[rows + 1][count + rows + row] = PENALTY;
        }
        Arrays.fill(table[rows], 0, count, BigInteger.ONE);
        table[rows][constant] = BigInteger.ONE;
        int shift = writeNegated(gains, table[rows + 1]);

        pivot(rows, count - 1);
        for (int row = 0; row < rows; row++) {
            pivot(row, count + row + (table[row][constant].signum() < 0 ? rows : 0));
        }
        optimise(constant);
        int firstMiss = count + rows;
        feasible = IntStream.rangeClosed(0, rows)
                .allMatch(row -> basis[row] < firstMiss || table[row][constant].signum() == 0);
        if (feasible) {
            // A miss of 0 would still put its penalty into the prices.
            IntStream.rangeClosed(0, rows)
                    .filter(row -> basis[row] >= firstMiss)
                    .forEach(row -> pivot(row, basis[row] - rows));
            optimise(firstMiss);
        }

        double[] all = new double[constant];
        for (int row = 0; row <= rows; row++) {
            all[basis[row]] = number(table[row][constant]);
        }
        weights = Arrays.copyOf(all, count);

        prices = new double[rows];
        for (int row = 0; row < rows; row++) {
            prices[row] = Math.scalb(number(table[rows + 1][count + row]), shifts[row] - shift);
        }
    }

    /** Returns the power of 2 that it multiplied them by. */
    private static int writeNegated(double[] numbers, BigInteger[] row) {
        double largest = Vectors.largest(numbers, numbers.length);
        int shift = largest == 0 ? 0 : DIGITS - 1 - Math.getExponent(largest);
        for (int k = 0; k < numbers.length; k++) {
            row[k] = BigInteger.valueOf(-(long) Math.scalb(numbers[k], shift));
        }
        return shift;
    }

    private double number(BigInteger entry) {
        return new BigDecimal(entry)
                .divide(new BigDecimal(denominator), MathContext.DECIMAL128)
                .doubleValue();
    }

    /** With the first so many columns. */
    private void optimise(int columns) {
        int column = 0;
        while (column < columns) {
            if (table[basis.length][column].signum() < 0) {
                pivot(leaving(column), column);
                column = 0;
            } else {
                column++;
            }
        }
    }

    private int leaving(int column) {
        Comparator<Integer> byRatio = (one, other) -> table[one][constant]
                .multiply(table[other][column])
                .compareTo(table[other][constant].multiply(table[one][column]));
        return IntStream.range(0, basis.length)
                .filter(row -> table[row][column].signum() > 0)
                .boxed()
                .min(byRatio.thenComparingInt(row -> basis[row]))
                .orElseThrow();
    }

    private void pivot(int row, int column) {
        if (table[row][column].signum() < 0) {
            table[row] = Arrays.stream(table[row]).map(BigInteger::negate).toArray(BigInteger[]::new);
        }
        BigInteger pivot = table[row][column];
        for (int other = 0; other < table.length; other++) {
            BigInteger factor = table[other][column];
            for (int k = 0; k <= constant && other != row; k++) {
                table[other][k] = table[other][k]
                        .multiply(pivot)
                        .subtract(factor.multiply(table[row][k]))
                        .divide(denominator);
            }
        }
        denominator = pivot;
        basis[row] = column;
    }
}
