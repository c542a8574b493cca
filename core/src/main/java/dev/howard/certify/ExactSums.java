package dev.howard.certify;

/** For each side and state, a number with more digits than a double has: the exact sum of a few. */
@FunctionalInterface
public interface ExactSums {
    /** 0 everywhere. */
    ExactSums ZERO = (_, _) -> new double[0];

    /** The caller must not change them. A NaN says that the number is not known. */
    double[] at(Side side, int state);
}
