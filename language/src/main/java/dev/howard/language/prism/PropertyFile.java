package dev.howard.language.prism;

import dev.howard.language.expression.Place;
import dev.howard.language.program.GivenConstants;
import dev.howard.language.program.Program;
import dev.howard.language.program.Property;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Finds the properties of a file. Each is read only when it is asked for, so one that howard refuses does not stop the others. */
public final class PropertyFile {
    private PropertyFile() {}

    /** By name, or else by their text. Its constants, formulas and labels go into the scope. */
    public static Map<String, Supplier<Property>> read(
            String text, String source, Program program, Scope scope, GivenConstants given) {
        Map<String, Supplier<Property>> found = new LinkedHashMap<>();
        Declarations declarations = new Declarations(scope, given);
        Tokens tokens = Tokens.of(text, source);
        while (!tokens.atEnd()) {
            if (!tokens.take(";") && !declarations.read(tokens)) {
                Tokens body = next(tokens);
                Place place = body.place();
                String name = name(body);
                String title = name == null ? body.text() : name;
                boolean isNew =
                        found.putIfAbsent(title, () -> new PropertyParser(body.copy(), program, scope).read(title))
                                == null;
                place.require(isNew || name == null, "there are two properties \"" + name + "\"; rename one");
            }
        }
        return found;
    }

    /** One that stands alone. */
    public static Property parse(String text, String source, Program program, Scope scope) {
        String bare = text.stripTrailing();
        Tokens tokens = Tokens.of(bare.endsWith(";") ? bare.substring(0, bare.length() - 1) : bare, source);
        String name = name(tokens);
        return new PropertyParser(tokens, program, scope).read(name == null ? tokens.text() : name);
    }

    private static @Nullable String name(Tokens tokens) {
        if (tokens.peek().kind() != Token.Kind.QUOTED || !tokens.peek(1).is(":")) {
            return null;
        }
        String name = tokens.next().text();
        tokens.next();
        return name;
    }

    /** A property ends with a semicolon, or with a line after which it could not go on. */
    private static Tokens next(Tokens tokens) {
        Tokens start = tokens.copy();
        int depth = 0;
        while (!tokens.atEnd() && !tokens.peek().is(";")) {
            Token token = tokens.next();
            depth += token.is("(") || token.is("[") ? 1 : token.is(")") || token.is("]") ? -1 : 0;
            Token after = tokens.peek();
            boolean complete = token.kind() != Token.Kind.SYMBOL || token.is(")") || token.is("]");
            boolean fresh = after.kind() != Token.Kind.SYMBOL
                    || after.is("!")
                    || after.is("(")
                    || PropertyParser.isCoalition(tokens);
            if (depth <= 0
                    && complete
                    && fresh
                    && after.place().line() > token.place().line()) {
                break;
            }
        }
        return tokens.since(start);
    }
}
