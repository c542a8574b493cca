package dev.howard.io.checker;

import dev.howard.io.base.Lines;
import dev.howard.model.ModelException;

/** An interval, as the files of model checkers have it. */
record Interval(double low, double high) {
    /** Reads {@code [low,high]}, or one number for both. */
    static Interval read(Lines lines) {
        if (lines.peek() != '[') {
            double point = lines.real();
            return new Interval(point, point);
        }
        return of(lines.enclosed(']'), lines);
    }

    /** From what stands between its brackets. */
    static Interval of(String text, Lines lines) {
        String[] ends = text.split(",", -1);
        lines.require(ends.length == 2, "an interval reads [low,high]");
        return new Interval(lines.real(ends[0].strip()), lines.real(ends[1].strip()));
    }

    /** Its one number, which it must have to be a reward. */
    double point() {
        ModelException.require(
                low == high,
                "howard solves intervals of probabilities, but not of rewards; give each reward as one number");
        return low;
    }
}
