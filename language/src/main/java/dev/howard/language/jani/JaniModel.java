package dev.howard.language.jani;

import dev.howard.io.base.Numerals;
import dev.howard.language.expression.Expr;
import dev.howard.language.expression.Type;
import dev.howard.language.jani.JaniNames.Moment;
import dev.howard.language.jani.JaniNames.Symbol;
import dev.howard.language.prism.Scope;
import dev.howard.language.program.GivenConstants;
import dev.howard.language.program.Program;
import dev.howard.language.program.Program.Command;
import dev.howard.language.program.Program.Sync;
import dev.howard.language.program.Program.Variable;
import dev.howard.language.program.Property;
import dev.howard.language.program.Reward;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Reads a JANI model. Its transient variables are its labels and its reward structures. */
public final class JaniModel {
    static final String CLOCKS = "clocks, or timed and hybrid automata";

    /** An automaton is read again for each element that it is. */
    private static final int MAX_PARTS = 2_000_000;

    public final Program program;

    /** By name. Each is read when it is asked for. */
    public final Map<String, Supplier<Property>> properties = new LinkedHashMap<>();

    private final Node root;
    private final JaniNames names;
    private final List<Variable> variables = new ArrayList<>();
    private final Set<String> shown = new HashSet<>();
    private final List<Automaton> automata = new ArrayList<>();
    private final Map<String, Expr> labels = new LinkedHashMap<>();
    private final Map<String, Reward> rewards = new LinkedHashMap<>();
    private int ports;

    /** Leaves its names in a scope, for properties in PRISM's syntax. */
    public JaniModel(String text, String source, Scope scope, GivenConstants given) {
        root = Node.parse(text, source);
        root.get("jani-version")
                .place()
                .require(Long.valueOf(1).equals(root.get("jani-version").value()), "howard reads version 1 of JANI");
        Program.Kind kind = kind(root.get("type"));
        names = new JaniNames(root, /* outer= */ null);
        root.items("constants").forEach(constant -> declareConstant(constant, given));
        root.items("variables").forEach(variable -> declareVariable(variable, names, ""));
        declareAutomata();
        automata.forEach(Automaton::defineTransients);
        program = program(kind);
        publish(scope);
        JaniProperty reader = new JaniProperty(names, program);
        for (Node property : root.items("properties")) {
            String name = property.text("name");
            property.place()
                    .require(
                            properties.put(name, () -> reader.read(name, property.get("expression"))) == null,
                            "there are two properties of this name");
        }
    }

    private static Program.Kind kind(Node type) {
        return switch (type.text()) {
            case "mdp", "lts" -> Program.Kind.MDP;
            case "dtmc" -> Program.Kind.DTMC;
            case "ctmc" -> Program.Kind.CTMC;
            case "ta", "pta", "sta", "ha", "pha", "sha" -> throw type.place().unsupported(CLOCKS);
            default ->
                throw type.place()
                        .unsupported(
                                "models of the type " + Numerals.quote(type.text()) + ": it has mdp, dtmc and ctmc");
        };
    }

    private static Type type(Node type) {
        if (type.has("kind") && !type.text("kind").equals("bounded")) {
            throw type.place()
                    .unsupported(
                            type.text("kind").equals("array")
                                    ? "arrays"
                                    : "types of the kind " + Numerals.quote(type.text("kind")));
        }
        return switch (type.has("kind") ? type.text("base") : type.text()) {
            case "bool" -> Type.BOOL;
            case "int" -> Type.INT;
            case "real" -> Type.REAL;
            case "clock", "continuous" -> throw type.place().unsupported(CLOCKS);
            default -> throw type.place().fault("expected the type bool, int or real");
        };
    }

    private void declareConstant(Node node, GivenConstants given) {
        String name = node.text("name");
        Type type = type(node.get("type"));
        given.declare(name, node.has("value"), node.place());
        names.define(
                node.get("name"),
                new Symbol(
                        type,
                        -1,
                        () -> node.has("value")
                                ? Expr.constant(type, names.constant(node.get("value"), type))
                                : given.value(name, type, node.place())));
    }

    /** It is shown with a prefix if another has its name. */
    private void declareVariable(Node node, JaniNames owner, String prefix) {
        Node range = node.get("type");
        Type type = type(range);
        double most = type == Type.INT ? Variable.MAX_UNBOUNDED : Double.MAX_VALUE;
        double low = type == Type.BOOL
                ? 0
                : range.has("lower-bound") ? owner.constant(range.get("lower-bound"), type) : -most - 1;
        double high = type == Type.BOOL
                ? 1
                : range.has("upper-bound") ? owner.constant(range.get("upper-bound"), type) : most;
        boolean kept = !node.flag("transient");
        double initial =
                kept && !node.has("initial-value") ? Double.NaN : owner.constant(node.get("initial-value"), type);
        int slot = Program.FIRST_VARIABLE + variables.size();
        Symbol symbol = new Symbol(type, slot, () -> kept ? Expr.slot(type, slot) : Expr.constant(type, initial));
        symbol.isTransient = !kept;
        owner.define(node.get("name"), symbol);
        String name = node.text("name");
        variables.add(new Variable(
                shown.add(name) ? name : prefix + name, type, low, high, initial, List.of(), kept, node.place()));
    }

    private void declareAutomata() {
        Map<String, Node> known = new HashMap<>();
        root.items("automata").forEach(automaton -> known.put(automaton.text("name"), automaton));
        long parts = 0;
        for (Node element : root.get("system").items("elements")) {
            String name = element.text("automaton");
            Node node = known.get(name);
            if (node == null) {
                throw element.place().fault("there is no automaton " + Numerals.quote(name));
            }
            if (!element.items("input-enable").isEmpty()) {
                throw element.place().unsupported("input-enabled actions");
            }
            parts += Stream.of("edges", "variables", "locations")
                    .mapToLong(part -> node.items(part).size())
                    .sum();
            element.place()
                    .require(parts <= MAX_PARTS, "a system may have 2 million edges, variables and locations in all");
            Automaton automaton =
                    new Automaton(node, shown.add(name) ? name : name + "_" + (automata.size() + 1), names);
            automata.add(automaton);
            automaton.locationIn(Program.FIRST_VARIABLE + variables.size()).ifPresent(variables::add);
            node.items("variables")
                    .forEach(variable -> declareVariable(variable, automaton.names, automaton.name + "_"));
        }
    }

    private Program program(Program.Kind kind) {
        Expr restriction = root.has("restrict-initial")
                ? names.read(root.get("restrict-initial").get("exp"), Type.BOOL, Moment.STATE)
                : Expr.TRUE;
        List<Command> commands = new ArrayList<>();
        List<Map<String, Integer>> byAutomaton = new ArrayList<>();
        for (Automaton automaton : automata) {
            Map<String, Integer> own = new LinkedHashMap<>();
            byAutomaton.add(own);
            commands.addAll(automaton.commands(kind, action -> own.computeIfAbsent(action, _ -> ports++)));
            restriction = restriction.and(automaton.restriction());
        }
        names.symbols.forEach((name, symbol) -> {
            if (symbol.isTransient && symbol.type != Type.BOOL) {
                Expr arrival = symbol.isAssigned ? symbol.at(Moment.ARRIVAL, root.place()) : Expr.ZERO;
                rewards.put(name, new Reward(symbol.at(Moment.STATE, root.place()), Expr.ZERO, Map.of(), arrival));
            } else if (symbol.isTransient && !name.equals("init") && !name.equals("deadlock")) {
                labels.put(name, symbol.at(Moment.STATE, root.place()));
            }
        });
        return new Program(kind, variables, restriction, commands, syncs(byAutomaton), labels, rewards);
    }

    /** Other tools let a property read a local variable too, where its name leaves no doubt. */
    private void publish(Scope scope) {
        Map<String, List<Symbol>> locals = new LinkedHashMap<>();
        automata.forEach(each -> each.names.symbols.forEach((name, symbol) ->
                locals.computeIfAbsent(name, _ -> new ArrayList<>()).add(symbol)));
        locals.forEach((name, symbols) -> {
            if (symbols.size() == 1) {
                names.symbols.putIfAbsent(name, symbols.getFirst());
            }
        });
        names.symbols.forEach(
                (name, symbol) -> scope.define(name, root.place(), () -> symbol.at(Moment.STATE, root.place())));
        labels.forEach((name, condition) -> scope.label(name, root.place(), () -> condition));
    }

    /** An edge without an action fires alone. So does every other, if the system has no vectors. */
    private List<Sync> syncs(List<Map<String, Integer>> byAutomaton) {
        Node system = root.get("system");
        List<Sync> syncs = new ArrayList<>();
        byAutomaton.forEach(own -> own.forEach((action, port) -> {
            if (action.isEmpty() || !system.has("syncs")) {
                syncs.add(new Sync(action, List.of(port)));
            }
        }));
        for (Node vector : system.items("syncs")) {
            List<Node> actions = vector.items("synchronise");
            vector.place()
                    .require(actions.size() == byAutomaton.size(), "a vector needs an action or null for each element");
            List<Integer> joined = new ArrayList<>();
            for (int k = 0; k < actions.size(); k++) {
                if (actions.get(k).value() != null) {
                    joined.add(byAutomaton.get(k).getOrDefault(actions.get(k).text(), -1));
                }
            }
            if (!joined.isEmpty() && !joined.contains(-1)) {
                boolean named = vector.has("result") && vector.get("result").value() != null;
                syncs.add(new Sync(named ? vector.text("result") : "", joined));
            }
        }
        return syncs;
    }
}
