package dev.howard.language.program;

import dev.howard.io.base.Numerals;
import dev.howard.language.expression.Expr;
import dev.howard.language.expression.Place;
import dev.howard.language.expression.Type;
import dev.howard.model.ModelException;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/** The values that the user gives to constants. */
public final class GivenConstants {
    private final Map<String, String> texts;
    private final Set<String> declared = new LinkedHashSet<>();

    public GivenConstants(Map<String, String> texts) {
        this.texts = Map.copyOf(texts);
    }

    /** Notes a constant, which takes a value only if it has none of its own. */
    public void declare(String name, boolean hasValue, Place place) {
        if (!hasValue) {
            declared.add(name);
        } else if (texts.containsKey(name)) {
            throw place.fault("the constant " + name
                    + " has a value here, and the model may rely on it; to give it with --set, remove that");
        }
    }

    /** That of a constant which is declared at some place. */
    public Expr value(String name, Type type, Place place) {
        String given = texts.get(name);
        if (given == null) {
            throw place.fault("the constant " + name + " has no value; give it one, as in --set " + name + "="
                    + (type == Type.BOOL ? "true" : "2"));
        }
        String text = given.strip();
        try {
            double value = type == Type.BOOL
                    ? List.of("false", "true").indexOf(text.toLowerCase(Locale.ROOT))
                    : Numerals.decimal(text).doubleValue();
            if (type == Type.BOOL ? value >= 0 : Double.isFinite(value) && (type == Type.REAL || value % 1 == 0)) {
                return Expr.constant(type, value);
            }
        } catch (NumberFormatException _) {
            // It is refused as any other that does not fit.
        }
        throw new ModelException(
                "--set " + name + ": the constant must be " + type.description + ", not " + Numerals.quote(text));
    }

    /** Refuses a value for a constant that nothing has declared. */
    public void requireAllDeclared() {
        for (String name : texts.keySet()) {
            if (!declared.contains(name)) {
                throw new ModelException("--set " + name + ": there is no such constant; "
                        + (declared.isEmpty()
                                ? "all have values"
                                : "those without values are " + String.join(", ", declared)));
            }
        }
    }
}
