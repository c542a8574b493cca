package dev.howard.model;

import static dev.howard.model.ModelException.require;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A limit on the expectation of some {@linkplain Mdp#rewardNames named rewards}, from the start.
 *
 * @param isCeiling whether the expectation may be at most the bound; if not, it must be at least that
 */
public record Limit(String name, boolean isCeiling, double bound) {
    private static final Pattern SHAPE =
            Pattern.compile("(.+)([<>])=\\s*+([-+]?(\\d++\\.?\\d*+|\\.\\d++)([eE][-+]?\\d++)?)", Pattern.DOTALL);

    /** @throws ModelException unless the bound is finite */
    public Limit {
        require(Double.isFinite(bound), "the limit on " + name + " must be a finite number");
    }

    /** {@code name <= bound}. */
    public static Limit atMost(String name, double bound) {
        return new Limit(name, /* isCeiling= */ true, bound);
    }

    /** {@code name >= bound}. */
    public static Limit atLeast(String name, double bound) {
        return new Limit(name, /* isCeiling= */ false, bound);
    }

    /**
     * Reads {@code NAME<=X} or {@code NAME>=X}.
     *
     * @throws ModelException if it is neither
     */
    public static Limit parse(String text) {
        Matcher parts = SHAPE.matcher(text.strip());
        require(parts.matches(), "write a limit as NAME<=X or NAME>=X, such as 'spend<=450.5', not '" + text + "'");
        return new Limit(parts.group(1).strip(), parts.group(2).equals("<"), Double.parseDouble(parts.group(3)));
    }

    /** As {@link #parse} reads it. */
    @Override
    public String toString() {
        return name + (isCeiling ? "<=" : ">=") + Double.toString(bound).replaceFirst("\\.0$", "");
    }
}
