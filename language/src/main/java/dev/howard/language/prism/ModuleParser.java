package dev.howard.language.prism;

import dev.howard.language.expression.Expr;
import dev.howard.language.expression.Place;
import dev.howard.language.expression.Type;
import dev.howard.language.program.Program.Assignment;
import dev.howard.language.program.Program.Command;
import dev.howard.language.program.Program.Update;
import dev.howard.language.program.Program.Variable;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToIntFunction;

/** Reads the variables and the commands of a module, or the global variables. A renamed module reads those of its original again. */
final class ModuleParser {
    private final String name;
    private final Scope scope;
    private final Map<String, String> renaming;
    private final List<Tokens> commands = new ArrayList<>();
    private final Map<String, Declared> variables = new LinkedHashMap<>();

    /** {@code rest} begins with its type. */
    private record Declared(String name, Place place, int slot, Tokens rest) {}

    ModuleParser(String name, Scope scope, Map<String, String> renaming) {
        this.name = name;
        this.scope = scope;
        this.renaming = renaming;
    }

    /** Puts its variables in the scope, from a slot on, and returns the next slot. */
    int declare(Tokens body, int firstSlot) {
        int slot = firstSlot;
        while (!body.atEnd()) {
            if (body.peek().is("invariant")) {
                throw body.place().unsupported(PrismModel.CLOCKS);
            }
            Tokens line = body.through(";");
            if (line.peek().is("[")) {
                commands.add(line);
            } else {
                declareVariable(line, slot++);
            }
        }
        return slot;
    }

    void declareVariable(Tokens line, int slot) {
        Token token = line.name();
        line.expect(":");
        if (line.peek().is("clock")) {
            throw line.place().unsupported(PrismModel.CLOCKS);
        }
        Expr read = Expr.slot(line.peek().is("bool") ? Type.BOOL : Type.INT, slot);
        variables.put(renamed(token), new Declared(renamed(token), token.place(), slot, line));
        scope.define(renamed(token), token.place(), () -> read);
    }

    /** {@code free} says that an init block gives the initial states. */
    List<Variable> variables(boolean free) {
        return variables.values().stream()
                .map(declared -> variable(declared, free))
                .toList();
    }

    private Variable variable(Declared declared, boolean free) {
        Tokens tokens = declared.rest;
        ExpressionParser parser = new ExpressionParser(tokens, scope, renaming);
        Type type = tokens.take("bool") ? Type.BOOL : Type.INT;
        double low = 0;
        double high = 1;
        double initial = 0;
        if (tokens.take("int")) {
            high = Variable.MAX_UNBOUNDED;
            low = -high - 1;
        } else if (type == Type.INT) {
            tokens.expect("[");
            initial = low = parser.constant(type);
            tokens.expect("..");
            high = parser.constant(type);
            tokens.expect("]");
        }
        if (tokens.take("init")) {
            declared.place.require(
                    !free, "the model has an init block, so its variables take no init; remove one of them");
            initial = parser.constant(type);
        }
        tokens.expectEnd();
        return new Variable(
                declared.name,
                type,
                low,
                high,
                free ? Double.NaN : initial,
                List.of(),
                /* kept= */ true,
                declared.place);
    }

    /** {@code port} gives the number for one of its actions, or for the empty one. */
    List<Command> commands(ModuleParser globals, ToIntFunction<String> port) {
        List<Command> found = new ArrayList<>();
        for (Tokens tokens : commands) {
            ExpressionParser parser = new ExpressionParser(tokens, scope, renaming);
            Place place = tokens.next().place();
            String action = tokens.peek().is("]") ? "" : renamed(tokens.name());
            tokens.expect("]");
            Expr guard = parser.expression(Type.BOOL);
            tokens.expect("->");
            List<Update> updates = new ArrayList<>();
            do {
                updates.add(update(parser, globals));
            } while (tokens.take("+"));
            tokens.expectEnd();
            found.add(new Command(
                    port.applyAsInt(action), name + "." + (found.size() + 1), guard, Expr.ONE, updates, place));
        }
        return found;
    }

    private Update update(ExpressionParser parser, ModuleParser globals) {
        Tokens tokens = parser.tokens;
        Expr weight = Expr.ONE;
        Expr high = null;
        boolean bare = (tokens.peek().is("(") && tokens.peek(2).is("'"))
                || (tokens.peek().is("true") && !tokens.peek(1).is("?"));
        if (!bare) {
            boolean interval = tokens.take("[");
            weight = parser.expression(Type.REAL);
            if (interval) {
                tokens.expect(",");
                high = parser.expression(Type.REAL);
                tokens.expect("]");
            }
            tokens.expect(":");
        }
        List<Assignment> assignments = new ArrayList<>();
        if (!tokens.take("true")) {
            do {
                assignments.add(assignment(parser, globals));
            } while (tokens.take("&"));
        }
        return new Update(weight, high, assignments);
    }

    private Assignment assignment(ExpressionParser parser, ModuleParser globals) {
        parser.tokens.expect("(");
        Token token = parser.tokens.name();
        Expr variable = scope.find(token, renaming);
        Declared declared = variables.getOrDefault(renamed(token), globals.variables.get(renamed(token)));
        if (variable == null || declared == null) {
            throw variable == null
                    ? scope.unknown(token)
                    : token.place()
                            .fault("the module " + name + " may set only its own variables and global ones, and not "
                                    + renamed(token));
        }
        parser.tokens.expect("'");
        parser.tokens.expect("=");
        Expr value = parser.expression(variable.type);
        parser.tokens.expect(")");
        return new Assignment(declared.slot, value, 0, token.place());
    }

    private String renamed(Token token) {
        return renaming.getOrDefault(token.text(), token.text());
    }
}
