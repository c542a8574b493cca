package dev.howard.language.program;

import dev.howard.io.data.Question.Filter;
import dev.howard.io.data.Question.Threshold;
import dev.howard.language.expression.Expr;
import dev.howard.language.expression.Place;
import java.util.List;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

/**
 * A question about a program.
 *
 * @param title its name, or else its text
 * @param policy what the policy seeks; null if it is not said
 * @param nature the same for the picker within intervals
 * @param states those that the filter takes
 */
public record Property(
        String title,
        Measure measure,
        @Nullable Aim policy,
        @Nullable Aim nature,
        @Nullable Threshold threshold,
        Filter filter,
        Expr states,
        Place place) {
    public static final String TIME_BOUNDS = "bounds on time in a continuous-time model";

    public enum Aim {
        MIN,
        MAX
    }

    /** What has a value in each state. */
    public sealed interface Measure {}

    /** The probability that {@code before} holds until {@code goal} does within some windows; or 1 minus that. */
    public record Until(Expr before, Expr goal, List<Window> windows, boolean negated) implements Measure {
        /** For one of the letters F, G, U, W and R. The first two have no left side. */
        public static Until of(String operator, Expr left, Expr right, List<Window> windows) {
            return switch (operator) {
                case "F" -> new Until(Expr.TRUE, right, windows, /* negated= */ false);
                case "G" -> new Until(Expr.TRUE, right.not(), windows, /* negated= */ true);
                case "W" -> new Until(right.not(), left.or(right).not(), windows, /* negated= */ true);
                case "R" -> new Until(left.not(), right.not(), windows, /* negated= */ true);
                default -> new Until(left, right, windows, /* negated= */ false);
            };
        }
    }

    /** That what has been earned is from one whole number to another, which may be infinite. */
    public record Window(Reward reward, double least, double most) {
        /** From ends that may be left out of it. */
        public static Window of(
                Reward reward, double low, boolean aboveLow, double high, boolean belowHigh, Place place) {
            place.require(low >= 0 && low <= high, "a bound must be from 0, with its lower end first");
            return new Window(
                    reward,
                    aboveLow ? Math.floor(low) + 1 : Math.ceil(low),
                    belowHigh ? Math.ceil(high) - 1 : Math.floor(high));
        }
    }

    /** The sum until a goal, which is infinite if that may be missed. */
    public record SumUntil(Reward reward, Expr goal) implements Measure {}

    /** The sum over so many steps, or over all. */
    public record Cumulative(Reward reward, OptionalInt steps) implements Measure {}

    /** The value in the state after so many steps. */
    public record Instant(Expr value, int steps) implements Measure {}

    /** The reward for each unit of time, in the long run. */
    public record LongRun(Reward reward) implements Measure {}

    public Property {
        boolean truths = filter == Filter.FORALL || filter == Filter.EXISTS || filter == Filter.COUNT;
        boolean either = filter == Filter.DEFAULT || filter == Filter.STATE;
        place.require(
                either || truths == (threshold != null),
                "the filters forall, exists and count take a threshold, and min, max, avg and sum a question with =?");
        if (threshold != null) {
            place.require(!Double.isNaN(threshold.bound()), "the threshold is no number");
            place.require(
                    !(measure instanceof Until) || (threshold.bound() >= 0 && threshold.bound() <= 1),
                    "a probability's threshold must be from 0 to 1");
        }
    }

    /** A number of steps. */
    public static int steps(double number, Place place) {
        place.require(
                number >= 0 && number <= Integer.MAX_VALUE && number % 1 == 0,
                "the number of steps must be a whole number from 0");
        return (int) number;
    }
}
