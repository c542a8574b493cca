package dev.howard.language;

import dev.howard.io.base.Numerals;
import dev.howard.io.data.Model;
import dev.howard.io.data.Variables;
import dev.howard.language.expression.Expr;
import dev.howard.language.expression.Place;
import dev.howard.language.expression.Type;
import dev.howard.language.expression.Valuations;
import dev.howard.language.prism.Scope;
import dev.howard.model.Mdp;
import dev.howard.sparse.Vectors;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.function.IntToDoubleFunction;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/**
 * The variables and labels of a model that was not written in a language. A variable is a number or a truth if all its values are.
 * Otherwise each of its words is a constant. States without parts have the one variable {@code state}.
 */
final class TextValuations implements Valuations {
    private final Mdp<String, String> mdp;
    private final Variables variables;
    private final Scope scope = new Scope();

    /** By slot and state, for those that the expression reads. */
    private final List<double[]> columns = new ArrayList<>();

    private final Map<String, Integer> words = new HashMap<>();

    TextValuations(Model model) {
        mdp = model.mdp();
        variables = model.variables().names().isEmpty()
                ? Variables.ofJoined(List.of("state"), mdp.states())
                : model.variables();
    }

    Expr condition(String text) {
        for (String label : mdp.labels()) {
            scope.label(label, Place.NONE, () -> label(label));
        }
        List<String> names = variables.names();
        for (int k = 0; k < names.size(); k++) {
            int part = k;
            // An expression that has its name may have its words too, and those must be known first.
            Expr early = text.contains(names.get(k)) ? variable(part) : null;
            define(names.get(k), () -> early != null ? early : variable(part));
        }
        mdp.labels().forEach(label -> define(label, () -> label(label)));
        words.forEach((word, number) -> define(word, () -> Expr.constant(Type.INT, number)));
        return scope.condition(text, Numerals.quote(text));
    }

    private void define(String name, Supplier<Expr> meaning) {
        if (!scope.has(name)) {
            scope.define(name, Place.NONE, meaning);
        }
    }

    private Expr label(String name) {
        BitSet members = mdp.select(name);
        return slot(Type.BOOL, state -> members.get(state) ? 1 : 0);
    }

    private Expr variable(int part) {
        List<String> texts = IntStream.range(0, count())
                .mapToObj(state -> variables.values().apply(state).get(part))
                .toList();
        if (texts.stream().allMatch(text -> text.equalsIgnoreCase("true") || text.equalsIgnoreCase("false"))) {
            return slot(Type.BOOL, state -> Boolean.parseBoolean(texts.get(state)) ? 1 : 0);
        }
        double[] numbers = texts.stream().mapToDouble(TextValuations::number).toArray();
        if (Arrays.stream(numbers).allMatch(Double::isNaN)) {
            return slot(Type.INT, state -> words.computeIfAbsent(texts.get(state), _ -> words.size()));
        }
        return slot(
                Arrays.stream(numbers).noneMatch(number -> Math.abs(number % 1) > 0) ? Type.INT : Type.REAL,
                state -> numbers[state]);
    }

    /** NaN for a word, such as that of a last state among numbered ones. It meets no comparison but inequality. */
    private static double number(String text) {
        try {
            return Numerals.decimal(text).doubleValue();
        } catch (NumberFormatException _) {
            return Double.NaN;
        }
    }

    private Expr slot(Type type, IntToDoubleFunction byState) {
        columns.add(Vectors.tabulate(count(), byState));
        return Expr.slot(type, columns.size() - 1);
    }

    @Override
    public int count() {
        return mdp.states().size();
    }

    @Override
    public IntFunction<double[]> reader() {
        double[] slots = new double[columns.size()];
        return state -> {
            Arrays.setAll(slots, slot -> columns.get(slot)[state]);
            return slots;
        };
    }
}
