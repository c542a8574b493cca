package dev.howard.language.prism;

import dev.howard.language.expression.Expr;
import dev.howard.language.expression.Op;
import dev.howard.language.expression.Place;
import dev.howard.language.expression.Type;
import dev.howard.language.program.GivenConstants;
import dev.howard.language.program.Program;
import dev.howard.language.program.Program.Command;
import dev.howard.language.program.Program.Sync;
import dev.howard.language.program.Program.Variable;
import dev.howard.language.program.Reward;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Reads a model in the PRISM language. A first pass finds its parts, so that any may use the names of any other. */
public final class PrismModel {
    static final String CLOCKS = "clocks, or timed automata";

    /** Renaming reads a module again, so a short text could otherwise claim a vast model. */
    private static final long MAX_TOKENS_OF_MODULES = 20_000_000;

    private final Scope scope;
    private final Declarations declarations;
    private final ModuleParser globals;
    private final Map<String, Tokens> modules = new LinkedHashMap<>();
    private final List<Tokens> structures = new ArrayList<>();
    private Program.@Nullable Kind kind;
    private @Nullable Tokens initial;
    private int slots = Program.FIRST_VARIABLE;

    private final List<Sync> syncs = new ArrayList<>();
    private final Map<String, Sync> byAction = new HashMap<>();
    private int ports;

    private PrismModel(Scope scope, GivenConstants given) {
        this.scope = scope;
        declarations = new Declarations(scope, given);
        globals = new ModuleParser("", scope, Map.of());
    }

    /** Leaves its names in the scope. */
    public static Program read(String text, String source, Scope scope, GivenConstants given) {
        PrismModel model = new PrismModel(scope, given);
        Tokens tokens = Tokens.of(text, source);
        while (!tokens.atEnd()) {
            if (!model.declarations.read(tokens)) {
                model.readPart(tokens);
            }
        }
        tokens.place().require(!model.modules.isEmpty(), "the model has no module");
        return model.program();
    }

    private void readPart(Tokens tokens) {
        Token word = tokens.next();
        switch (word.kind() == Token.Kind.WORD ? word.text() : "") {
            case "mdp", "nondeterministic", "imdp" -> setKind(Program.Kind.MDP, word);
            case "dtmc", "probabilistic", "idtmc" -> setKind(Program.Kind.DTMC, word);
            case "ctmc", "stochastic" -> setKind(Program.Kind.CTMC, word);
            case "global" -> globals.declareVariable(tokens.through(";"), slots++);
            case "rewards" -> structures.add(tokens.through("endrewards"));
            case "module" -> {
                Token name = tokens.name();
                name.place()
                        .require(
                                modules.put(name.text(), tokens.through("endmodule")) == null,
                                "there are two modules " + name + "; rename one");
            }
            case "init" -> {
                word.place().require(initial == null, "there are two init blocks; keep one");
                initial = tokens.through("endinit");
            }
            case "pta", "popta" -> throw word.place().unsupported(CLOCKS);
            case "pomdp", "ipomdp", "observables", "observable" ->
                throw word.place().unsupported("partial observation in this language");
            case "smg", "csg", "tsg", "player" -> throw word.place().unsupported("games");
            case "ma", "ctmdp", "lts" ->
                throw word.place().unsupported("models of the type " + word + ": it has mdp, dtmc and ctmc");
            case "system" ->
                throw word.place()
                        .unsupported(
                                "system blocks: all modules run in parallel, and synchronise on the actions that they share");
            default ->
                throw word.place()
                        .fault(
                                "expected a type such as mdp, or const, formula, label, global, module, rewards or init, but found "
                                        + word);
        }
    }

    private void setKind(Program.Kind given, Token word) {
        word.place().require(kind == null, "the model has two types; keep one");
        kind = given;
    }

    private Program program() {
        List<ModuleParser> parsers = declareModules();
        declarations.check();
        List<Variable> variables = new ArrayList<>(globals.variables(initial != null));
        List<Command> commands = new ArrayList<>();
        for (ModuleParser module : parsers) {
            variables.addAll(module.variables(initial != null));
            Map<String, Integer> own = new HashMap<>();
            commands.addAll(module.commands(globals, action -> own.computeIfAbsent(action, this::newPort)));
        }
        Map<String, Expr> labels = new LinkedHashMap<>();
        declarations.labels.forEach(name -> labels.put(name.text(), scope.labelled(name)));
        Expr restriction = initial == null
                ? Expr.TRUE
                : new ExpressionParser(initial.copy(), scope, Map.of()).whole().as(Type.BOOL, initial.place());
        return new Program(
                Objects.requireNonNullElse(kind, Program.Kind.MDP),
                variables,
                restriction,
                commands,
                syncs,
                labels,
                rewards());
    }

    /** All modules that have an action take it together. */
    private int newPort(String action) {
        Sync sync = action.isEmpty() ? null : byAction.get(action);
        if (sync == null) {
            sync = new Sync(action, new ArrayList<>());
            syncs.add(sync);
            byAction.put(action, sync);
        }
        sync.ports().add(ports);
        return ports++;
    }

    private List<ModuleParser> declareModules() {
        List<ModuleParser> parsers = new ArrayList<>();
        long read = 0;
        for (Map.Entry<String, Tokens> module : modules.entrySet()) {
            Tokens body = module.getValue().copy();
            Map<String, String> renaming = Map.of();
            if (body.take("=")) {
                Token name = body.name();
                Tokens original = modules.get(name.text());
                if (original == null || original.peek().is("=")) {
                    throw name.place().fault("there is no module " + name + " with commands of its own to rename");
                }
                renaming = renaming(body);
                body = original.copy();
            }
            read += body.left();
            module.getValue()
                    .place()
                    .require(
                            read <= MAX_TOKENS_OF_MODULES,
                            "the modules may have 20 million words and symbols in all, with the renamed ones written out");
            parsers.add(new ModuleParser(module.getKey(), scope, renaming));
            slots = parsers.getLast().declare(body, slots);
        }
        return parsers;
    }

    private static Map<String, String> renaming(Tokens tokens) {
        Map<String, String> renaming = new HashMap<>();
        tokens.expect("[");
        do {
            Token old = tokens.name();
            tokens.expect("=");
            old.place().require(renaming.put(old.text(), tokens.name().text()) == null, old + " is renamed twice");
        } while (tokens.take(","));
        tokens.expect("]");
        tokens.expectEnd();
        return renaming;
    }

    private Map<String, Reward> rewards() {
        Map<String, Reward> rewards = new LinkedHashMap<>();
        for (Tokens tokens : structures) {
            Place place = tokens.place();
            boolean named = tokens.peek().kind() == Token.Kind.QUOTED;
            String name = named ? tokens.next().text() : Integer.toString(rewards.size() + 1);
            place.require(
                    rewards.put(name, reward(tokens)) == null,
                    "there are two reward structures \"" + name + "\"; rename one");
        }
        return rewards;
    }

    /** The items that apply add up. */
    private Reward reward(Tokens tokens) {
        ExpressionParser parser = new ExpressionParser(tokens, scope, Map.of());
        Expr rate = Expr.ZERO;
        Map<String, Expr> onActions = new HashMap<>();
        while (!tokens.atEnd()) {
            Place place = tokens.place();
            String action = null;
            if (tokens.take("[")) {
                action = tokens.peek().is("]") ? "" : tokens.name().text();
                place.require(action.isEmpty() || byAction.containsKey(action), "no command has the action " + action);
                tokens.expect("]");
            }
            Expr guard = parser.expression(Type.BOOL);
            tokens.expect(":");
            Expr item = Expr.of(Op.IF, place, guard, parser.expression(Type.REAL), Expr.ZERO);
            tokens.expect(";");
            if (action == null) {
                rate = rate.isZero() ? item : Expr.of(Op.ADD, place, rate, item);
            } else {
                onActions.merge(action, item, (sum, more) -> Expr.of(Op.ADD, place, sum, more));
            }
        }
        return new Reward(rate, Expr.ZERO, onActions, Expr.ZERO);
    }
}
