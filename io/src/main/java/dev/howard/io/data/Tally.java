package dev.howard.io.data;

import dev.howard.analyze.Certainty;
import dev.howard.io.data.PropertyAnswer.Truth;
import dev.howard.io.data.Question.Filter;
import dev.howard.io.data.Question.Threshold;
import dev.howard.solve.Estimate;
import dev.howard.solve.Solution;
import java.util.Arrays;
import java.util.BitSet;
import java.util.function.DoubleBinaryOperator;

/** What is known so far of a property's value in each state of its filter, and what follows for its answer. */
final class Tally {
    private final Question question;
    private final double tolerance;
    private final Estimate[] values;

    /** The chances that the graph shows to be neither 0 nor 1. */
    private final BitSet inside = new BitSet();

    Tally(Question question, int states, double tolerance) {
        this.question = question;
        this.tolerance = tolerance;
        values = new Estimate[states];
        Arrays.fill(values, new Estimate(Double.NaN, Double.NEGATIVE_INFINITY, Double.POSITIVE_INFINITY));
    }

    void narrow(Solution<?, ?> solution, int[] states) {
        for (int k = 0; k < states.length; k++) {
            Solution.Entry<?, ?> entry = solution.entries().get(states[k]);
            Estimate found = question.complement()
                    ? new Estimate(1 - entry.value(), oneMinus(entry.upper(), -1), oneMinus(entry.lower(), 1))
                    : new Estimate(entry.value(), entry.lower(), entry.upper());
            if (!(values[k].upper() - values[k].lower() < found.upper() - found.lower())) {
                values[k] = found;
            }
        }
    }

    /** Rounded down for -1, and up for 1, unless it is exact. */
    private static double oneMinus(double chance, int direction) {
        double rest = 1 - chance;
        return 1 - rest == chance ? rest : Math.clamp(rest + direction * Math.ulp(rest), 0, 1);
    }

    void narrow(Certainty known, int[] states) {
        for (int k = 0; k < states.length; k++) {
            boolean surely = known.surely().get(states[k]);
            if (surely || known.never().get(states[k])) {
                double exact = surely != question.complement() ? 1 : 0;
                values[k] = new Estimate(exact, exact, exact);
            } else {
                inside.set(k);
            }
        }
    }

    /** How many times too wide the bounds are: at most 1 if the answer is within the tolerance of itself, or its threshold decided. */
    double excess() {
        PropertyAnswer answer = answer();
        Estimate value = answer.value();
        if (value.lower() == value.upper() && answer.truth() == Truth.NOT_ASKED) {
            return 0;
        }
        if (question.threshold() != null) {
            return answer.holds() != null ? 0 : Double.POSITIVE_INFINITY;
        }
        double size = Math.max(0, Math.max(value.lower(), -value.upper()));
        double excess = Math.max(value.upper() - value.value(), value.value() - value.lower()) / (tolerance * size);
        return Double.isNaN(excess) ? Double.POSITIVE_INFINITY : excess;
    }

    PropertyAnswer answer() {
        Threshold threshold = question.threshold();
        if (threshold == null) {
            return new PropertyAnswer(question.title(), combined(), Truth.NOT_ASKED);
        }
        int met = 0;
        int open = 0;
        for (int k = 0; k < values.length; k++) {
            // Against 0 or 1, any chance between the two compares alike.
            boolean between = inside.get(k) && threshold.bound() % 1 == 0;
            boolean atLower = threshold.isMetBy(between ? 0.5 : values[k].lower());
            boolean atUpper = threshold.isMetBy(between ? 0.5 : values[k].upper());
            met += atLower && atUpper ? 1 : 0;
            open += atLower != atUpper ? 1 : 0;
        }
        if (question.filter() == Filter.COUNT) {
            return new PropertyAnswer(question.title(), new Estimate(met, met, met + open), Truth.NOT_ASKED);
        }
        boolean any = question.filter() == Filter.EXISTS;
        int needed = any ? 1 : values.length;
        Truth truth = met >= needed ? Truth.HOLDS : met + open < needed ? Truth.FAILS : Truth.UNDECIDED;
        return new PropertyAnswer(question.title(), extreme(any == threshold.above()), truth);
    }

    private Estimate combined() {
        return switch (question.filter()) {
            case MIN, MAX -> extreme(question.filter() == Filter.MAX);
            case SUM -> {
                Estimate mean = Estimate.mean(values.length, k -> values[k]);
                int count = values.length;
                yield new Estimate(count * mean.value(), scaled(mean.lower(), -1), scaled(mean.upper(), 1));
            }
            default -> Estimate.mean(values.length, k -> values[k]);
        };
    }

    /** Times the number of states, and rounded outwards. */
    private double scaled(double mean, int direction) {
        double sum = values.length * mean;
        return Double.isInfinite(mean) || Math.fma(values.length, mean, -sum) == 0
                ? sum
                : Math.nextAfter(sum, direction * Double.POSITIVE_INFINITY);
    }

    private Estimate extreme(boolean largest) {
        DoubleBinaryOperator pick = largest ? Math::max : Math::min;
        Estimate found = values[0];
        for (Estimate each : values) {
            found = new Estimate(
                    pick.applyAsDouble(found.value(), each.value()),
                    pick.applyAsDouble(found.lower(), each.lower()),
                    pick.applyAsDouble(found.upper(), each.upper()));
        }
        return found;
    }
}
