package dev.howard.vector;

import dev.howard.sparse.DotProduct;
import jdk.incubator.vector.DoubleVector;
import jdk.incubator.vector.VectorSpecies;

/** The inner product, with its four partial sums as the lanes of a vector. */
final class VectorDot implements DotProduct {
    private static final VectorSpecies<Double> FOUR = DoubleVector.SPECIES_256;

    @Override
    public double of(double[] a, int aFrom, double[] b, int bFrom, int length) {
        DoubleVector sums = DoubleVector.zero(FOUR);
        int i = 0;
        for (; i < length - 3; i += 4) {
            sums = sums.add(DoubleVector.fromArray(FOUR, a, aFrom + i).mul(DoubleVector.fromArray(FOUR, b, bFrom + i)));
        }
        double first = sums.lane(0);
        for (; i < length; i++) {
            first += a[aFrom + i] * b[bFrom + i];
        }
        return (first + sums.lane(2)) + (sums.lane(1) + sums.lane(3));
    }
}
