package dev.howard.vector;

import dev.howard.sparse.DotProduct;
import jdk.incubator.vector.DoubleVector;
import jdk.incubator.vector.VectorSpecies;

/** The inner product, with its four strands as the lanes of a vector. */
public final class VectorDot implements DotProduct {
    private static final String MODULE = "jdk.incubator.vector";

    /**
     * Naming the module at start-up costs every run a warning and time. So where the JVM allows it, as the command line's
     * does, the module is loaded now.
     *
     * @throws ReflectiveOperationException if the module is neither there nor can be loaded
     */
    public VectorDot() throws ReflectiveOperationException {
        if (ModuleLayer.boot().findModule(MODULE).isEmpty()) {
            Class.forName("jdk.internal.module.Modules")
                    .getMethod("loadModule", String.class)
                    .invoke(null, MODULE);
        }
    }

    @Override
    public double of(double[] a, int aFrom, double[] b, int bFrom, int length) {
        return Lanes.dot(a, aFrom, b, bFrom, length);
    }

    /** Apart, so that it is linked only when the module is there. */
    private static final class Lanes {
        private static final VectorSpecies<Double> FOUR = DoubleVector.SPECIES_256;

        static double dot(double[] a, int aFrom, double[] b, int bFrom, int length) {
            DoubleVector sums = DoubleVector.zero(FOUR);
            int i = 0;
            for (; i < length - 3; i += 4) {
                sums = sums.add(
                        DoubleVector.fromArray(FOUR, a, aFrom + i).mul(DoubleVector.fromArray(FOUR, b, bFrom + i)));
            }
            double first = sums.lane(0);
            for (; i < length; i++) {
                first += a[aFrom + i] * b[bFrom + i];
            }
            return (first + sums.lane(2)) + (sums.lane(1) + sums.lane(3));
        }
    }
}
