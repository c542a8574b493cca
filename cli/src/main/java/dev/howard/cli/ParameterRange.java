package dev.howard.cli;

import dev.howard.model.ModelException;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** A parameter and the values that a sweep gives it. */
record ParameterRange(String name, List<String> values) {
    private static final int MAX_STEPS = 10_000;

    /** From {@code NAME=A,B,C} or {@code NAME=FROM:TO:STEP}. Steps are decimal, so that the end is met exactly. */
    static ParameterRange parse(String text) {
        String[] sides = text.split("=", 2);
        require(sides.length == 2 && !sides[1].isBlank(), "takes NAME=A,B,C or NAME=FROM:TO:STEP, not '" + text + "'");
        if (!sides[1].contains(":")) {
            return new ParameterRange(
                    sides[0],
                    Arrays.stream(sides[1].split(",", -1)).map(String::strip).toList());
        }
        String[] parts = sides[1].split(":", -1);
        require(parts.length == 3, "takes a range as FROM:TO:STEP, such as 0.5:0.9:0.1, not '" + sides[1] + "'");
        BigDecimal from = number(parts[0]);
        BigDecimal span = number(parts[1]).subtract(from);
        BigDecimal step = number(parts[2]);
        require(step.signum() != 0 && span.signum() * step.signum() >= 0, "needs a step that leads from FROM to TO");
        double steps = span.divideToIntegralValue(step).doubleValue();
        require(steps <= MAX_STEPS, "takes at most " + MAX_STEPS + " steps; make them longer");
        return new ParameterRange(
                sides[0],
                IntStream.rangeClosed(0, (int) steps)
                        .mapToObj(k -> from.add(step.multiply(BigDecimal.valueOf(k))))
                        .map(value -> value.stripTrailingZeros().toPlainString())
                        .toList());
    }

    static BigDecimal number(String text) {
        require(text.strip().matches("[-+]?\\d*\\.?\\d+([eE][-+]?\\d{1,3})?"), "needs a number, not '" + text + "'");
        return new BigDecimal(text.strip());
    }

    private static void require(boolean condition, String message) {
        if (!condition) {
            throw new ModelException("--over " + message);
        }
    }
}
