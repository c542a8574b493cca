package dev.howard.language.jani;

import dev.howard.io.base.Numerals;
import dev.howard.language.expression.Expr;
import dev.howard.language.expression.Op;
import dev.howard.language.expression.Type;
import dev.howard.language.jani.JaniNames.Moment;
import dev.howard.language.jani.JaniNames.Symbol;
import dev.howard.language.program.Program;
import dev.howard.language.program.Program.Assignment;
import dev.howard.language.program.Program.Command;
import dev.howard.language.program.Program.Update;
import dev.howard.language.program.Program.Variable;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.ToIntFunction;

/** One element of a JANI system. Its location is a variable, unless it has only one. */
final class Automaton {
    final String name;
    final JaniNames names;
    private final Node node;
    private final Map<String, Integer> locations = new LinkedHashMap<>();

    /** -1 if there is only one location. */
    private int slot = -1;

    Automaton(Node node, String name, JaniNames global) {
        this.node = node;
        this.name = name;
        names = new JaniNames(node, global);
        for (Node location : node.items("locations")) {
            if (location.has("time-progress")) {
                throw location.place().unsupported(JaniModel.CLOCKS);
            }
            location.place()
                    .require(
                            locations.putIfAbsent(location.text("name"), locations.size()) == null,
                            "there are two locations of this name");
        }
        node.place().require(!node.items("initial-locations").isEmpty(), "an automaton needs an initial location");
    }

    /** The variable of its location, which takes a slot, if it needs one. */
    Optional<Variable> locationIn(int next) {
        List<Node> initial = node.items("initial-locations");
        double first = initial.size() == 1 ? number(initial.getFirst()) : Double.NaN;
        if (locations.size() <= 1) {
            return Optional.empty();
        }
        slot = next;
        return Optional.of(new Variable(
                name,
                Type.INT,
                0,
                locations.size() - 1,
                first,
                List.copyOf(locations.keySet()),
                /* kept= */ true,
                node.place()));
    }

    /** What its initial states satisfy. */
    Expr restriction() {
        Expr initial = Expr.FALSE;
        for (Node location : node.items("initial-locations")) {
            initial = initial.or(isAt(location));
        }
        return initial.and(wrapped(node, "restrict-initial", Type.BOOL, Expr.TRUE));
    }

    /** Gives the transient variables their values in its locations, and notes which its edges assign. */
    void defineTransients() {
        for (Node location : node.items("locations")) {
            for (Node item : location.items("transient-values")) {
                Symbol symbol = names.symbol(item.get("ref"));
                item.place().require(symbol.isTransient, "only a transient variable takes a value in a location");
                symbol.cases.add(otherwise -> Expr.of(
                        Op.IF,
                        item.place(),
                        isAt(location.get("name")),
                        names.read(item.get("value"), symbol.type, Moment.STATE),
                        otherwise));
            }
        }
        for (Node edge : node.items("edges")) {
            for (Node destination : edge.items("destinations")) {
                destination.items("assignments").forEach(item -> names.symbol(item.get("ref")).isAssigned = true);
            }
        }
    }

    /** {@code port} gives the number for one of its actions, or for the empty one. */
    List<Command> commands(Program.Kind kind, ToIntFunction<String> port) {
        List<Command> commands = new ArrayList<>();
        for (Node edge : node.items("edges")) {
            edge.place()
                    .require(
                            edge.has("rate") == (kind == Program.Kind.CTMC),
                            "each edge of a ctmc needs a rate, and no other takes one");
            commands.add(new Command(
                    port.applyAsInt(edge.has("action") ? edge.text("action") : ""),
                    name + "." + (commands.size() + 1),
                    isAt(edge.get("location")).and(wrapped(edge, "guard", Type.BOOL, Expr.TRUE)),
                    wrapped(edge, "rate", Type.REAL, Expr.ONE),
                    edge.items("destinations").stream().map(this::update).toList(),
                    edge.place()));
        }
        return commands;
    }

    private Update update(Node destination) {
        List<Assignment> assignments = new ArrayList<>();
        for (Node item : destination.items("assignments")) {
            Symbol symbol = names.symbol(item.get("ref"));
            item.place().require(symbol.slot >= 0, "a constant cannot be assigned");
            int level = item.has("index") ? (int) names.constant(item.get("index"), Type.INT) : 0;
            assignments.add(new Assignment(
                    symbol.slot, names.read(item.get("value"), symbol.type, Moment.ASSIGNMENT), level, item.place()));
        }
        Expr next = Expr.constant(Type.INT, number(destination.get("location")));
        if (slot >= 0) {
            assignments.add(new Assignment(slot, next, 0, destination.place()));
        }
        return new Update(wrapped(destination, "probability", Type.REAL, Expr.ONE), /* high= */ null, assignments);
    }

    private Expr wrapped(Node owner, String member, Type type, Expr otherwise) {
        return owner.has(member) ? names.read(owner.get(member).get("exp"), type, Moment.STATE) : otherwise;
    }

    private Expr isAt(Node location) {
        Expr number = Expr.constant(Type.INT, number(location));
        return slot < 0 ? Expr.TRUE : Expr.of(Op.EQUAL, location.place(), Expr.slot(Type.INT, slot), number);
    }

    private int number(Node location) {
        Integer number = locations.get(location.text());
        if (number == null) {
            throw location.place().fault("there is no location " + Numerals.quote(location.text()));
        }
        return number;
    }
}
