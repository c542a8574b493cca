package dev.howard.language.prism;

import dev.howard.io.base.Numerals;
import dev.howard.language.expression.Expr;
import dev.howard.language.expression.Place;
import dev.howard.language.expression.Type;
import dev.howard.model.ModelException;
import dev.howard.store.NameLookup;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The names that an expression may use. Each is worked out when it is first needed, so their order does not matter. */
public final class Scope {
    private final Map<String, Definition> names = new HashMap<>();
    private final Map<String, Definition> labels = new LinkedHashMap<>();

    /** How deep the parsers are, all together. */
    int depth;

    /** What a name means under a renaming. */
    private static final class Definition {
        final Function<Map<String, String>, Expr> meaning;
        final boolean isFormula;
        final IdentityHashMap<Map<String, String>, Expr> known = new IdentityHashMap<>(2);
        boolean open;

        Definition(Function<Map<String, String>, Expr> meaning, boolean isFormula) {
            this.meaning = meaning;
            this.isFormula = isFormula;
        }

        Expr get(Token use, Map<String, String> renaming) {
            Expr found = known.get(renaming);
            if (found == null) {
                if (open) {
                    throw use.place().fault(use + " is defined by means of itself");
                }
                open = true;
                try {
                    found = meaning.apply(renaming);
                } finally {
                    open = false;
                }
                known.put(renaming, found);
            }
            return found;
        }
    }

    /** Adds a variable or a constant. */
    public void define(String name, Place place, Supplier<Expr> meaning) {
        add(names, name, place, new Definition(_ -> meaning.get(), /* isFormula= */ false));
    }

    public void label(String name, Place place, Supplier<Expr> meaning) {
        add(labels, name, place, new Definition(_ -> meaning.get(), /* isFormula= */ false));
    }

    public boolean has(String name) {
        return names.containsKey(name);
    }

    /** A formula is written out before a module's names are replaced. */
    void formula(Token name, Tokens body) {
        add(
                names,
                name.text(),
                name.place(),
                new Definition(
                        renaming -> new ExpressionParser(body.copy(), this, renaming).whole(), /* isFormula= */ true));
    }

    private static void add(Map<String, Definition> into, String name, Place place, Definition definition) {
        if (into.putIfAbsent(name, definition) != null) {
            throw place.fault(Numerals.quote(name) + " is defined twice; rename one");
        }
    }

    /** Null if there is no such name. */
    @Nullable
    Expr find(Token name, Map<String, String> renaming) {
        Definition own = names.get(name.text());
        if (own != null && own.isFormula) {
            return own.get(name, renaming);
        }
        Definition renamed = names.get(renaming.getOrDefault(name.text(), name.text()));
        return renamed == null ? null : renamed.get(name, Map.of());
    }

    Expr labelled(Token name) {
        Definition found = labels.get(name.text());
        if (found == null) {
            throw name.place()
                    .fault("there is no label " + name
                            + (labels.isEmpty() ? "" : "; there are " + String.join(", ", labels.keySet())));
        }
        return found.get(name, Map.of());
    }

    ModelException unknown(Token name) {
        return name.place()
                .fault("there is no variable, constant or formula " + name
                        + NameLookup.hint(name.text(), List.copyOf(names.keySet()))
                        + (labels.containsKey(name.text()) ? "; a label stands in double quotes" : ""));
    }

    /** The condition on a state that some text says. */
    public Expr condition(String text, String source) {
        Tokens tokens = Tokens.of(text, source);
        Place place = tokens.place();
        return new ExpressionParser(tokens, this, Map.of()).whole().as(Type.BOOL, place);
    }
}
