package dev.howard.language.explore;

import dev.howard.language.expression.Expr;
import dev.howard.language.expression.Routines;
import dev.howard.language.expression.Statement;
import dev.howard.language.program.Program;
import dev.howard.language.program.Program.Assignment;
import dev.howard.language.program.Program.Command;
import dev.howard.language.program.Program.Sync;
import dev.howard.language.program.Program.Update;
import dev.howard.language.program.Reward;
import dev.howard.model.ModelException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A program as routines, and tables of their numbers. Nobody writes to it, so the threads share one. */
final class Machine {
    /** In place of a routine whose value is 0. */
    static final int ZERO = -1;

    /** In place of the state that something was worked out for: it is constant. */
    static final int EVERY_STATE = -2;

    // The names of a chain's only choice, and of a deadlock's.
    static final int STEP = 0;
    static final int DEADLOCK = 1;

    final Plan plan;
    final Program.Kind kind;
    final boolean intervals;
    final Packing packing;
    final Routines code = new Routines();
    final GuardIndex guards;
    final Rule[] rules;

    /** By port, the joints in which it is the first. */
    final Joint[][] joints;

    /** By port, the most commands that it has. */
    final int[] commandsOfPort;

    /** What choices are called. */
    final List<String> names = new ArrayList<>(List.of("step", "deadlock"));

    final int stop;

    // By reward, and then by counter.
    final int[] rate;
    final int[] exit;
    final int[] arrival;

    /** The levels of assignments after the first. */
    final int laterLevels;

    /** The most commands that fire together. */
    final int mostParts;

    int effectCount;

    private final Map<String, Integer> numbers = new HashMap<>(Map.of("step", STEP));

    /**
     * A command.
     *
     * @param weights write its rate, and then the two ends of each update's weight; null if those are constant
     * @param constants the same, if they are
     * @param effects by update and level
     */
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    record Rule(
            int number,
            Command command,
            int port,
            int name,
            int @Nullable [] weights,
            double[] constants,
            Effect[][] effects) {}

    /**
     * The assignments of one update and level.
     *
     * @param words those of a state that they change
     * @param bits by such word, the bits that they set
     */
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    record Effect(
            int number,
            int[] routines,
            int[] slots,
            List<Assignment> assignments,
            boolean isConstant,
            int[] words,
            long[] bits) {}

    /**
     * A {@link Sync}.
     *
     * @param name -1 if it goes by that of its first command
     * @param rewards by reward and counter, the routine of what its action earns
     * @param mayClash whether two of its commands may set one variable
     */
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    record Joint(int[] ports, int name, int[] rewards, boolean mayClash) {}

    Machine(Plan plan) {
        this.plan = plan;
        Program program = plan.program();
        kind = program.kind();
        intervals = program.hasIntervals();
        packing = new Packing(program);
        guards = GuardIndex.of(program, code);
        List<Integer> levels = program.commands().stream()
                .flatMap(Machine::assignments)
                .map(Assignment::level)
                .distinct()
                .sorted()
                .toList();
        laterLevels = Math.max(0, levels.size() - 1);
        ModelException.require(levels.size() <= 1000, "assignments may have 1,000 different indices at most");
        rules = new Rule[program.commands().size()];
        Arrays.setAll(rules, number -> rule(number, program.commands().get(number), levels));
        commandsOfPort = new int
                [program.commands().stream().mapToInt(Command::port).max().orElse(-1) + 1];
        program.commands().forEach(command -> commandsOfPort[command.port()]++);
        List<Reward> rewards = Stream.concat(
                        plan.rewards().stream(), plan.counters().stream().map(Plan.Counter::reward))
                .toList();
        joints = joints(program, rewards);
        mostParts = program.syncs().stream()
                .mapToInt(sync -> sync.ports().size())
                .max()
                .orElse(0);
        stop = routine(plan.stop());
        rate = routines(rewards, Reward::rate);
        exit = routines(rewards, Reward::exit);
        arrival = routines(rewards, Reward::arrival);
    }

    double value(int routine, double[] slots) {
        return routine == ZERO ? 0 : code.value(routine, slots);
    }

    boolean hasName(String name) {
        return numbers.containsKey(name);
    }

    private int routine(Expr expr) {
        return expr.isZero() ? ZERO : code.add(expr);
    }

    private <T> int[] routines(List<T> items, Function<T, Expr> part) {
        return items.stream().map(part).mapToInt(this::routine).toArray();
    }

    private int name(String name) {
        if (numbers.putIfAbsent(name, names.size()) == null) {
            names.add(name);
        }
        return Objects.requireNonNull(numbers.get(name));
    }

    private static Stream<Assignment> assignments(Command command) {
        return command.updates().stream().flatMap(update -> update.assignments().stream());
    }

    private Rule rule(int number, Command command, List<Integer> levels) {
        List<Statement> weights = new ArrayList<>(List.of(new Statement(Statement.Kind.STORE, command.rate(), 0)));
        Effect[][] effects = new Effect[command.updates().size()][laterLevels + 1];
        for (int k = 0; k < effects.length; k++) {
            Update update = command.updates().get(k);
            if (update.high() != null && kind == Program.Kind.CTMC) {
                throw command.place().unsupported("intervals of rates");
            }
            weights.add(new Statement(Statement.Kind.STORE, update.weight(), weights.size()));
            weights.add(new Statement(
                    Statement.Kind.STORE,
                    intervals ? Objects.requireNonNullElse(update.high(), update.weight()) : Expr.ZERO,
                    weights.size()));
            Arrays.setAll(
                    effects[k],
                    level -> effect(update.assignments().stream()
                            .filter(each -> each.level() == levels.get(level))
                            .toList()));
        }
        boolean constant = weights.stream().allMatch(each -> each.expr().isConstant());
        return new Rule(
                number,
                command,
                command.port(),
                name(command.name()),
                constant ? null : code.add(weights),
                weights.stream().mapToDouble(each -> each.expr().value).toArray(),
                effects);
    }

    private Effect effect(List<Assignment> assignments) {
        BitSet seen = new BitSet();
        List<Statement> statements = new ArrayList<>();
        for (Assignment each : assignments) {
            if (seen.get(each.slot())) {
                throw each.place()
                        .fault(plan.program().variable(each.slot()).name() + " is set twice in one update; keep one");
            }
            seen.set(each.slot());
            statements.add(new Statement(Statement.Kind.STORE, each.value(), each.slot()));
        }
        int[] slots = new int[assignments.size()];
        Map<Integer, Long> bits = new TreeMap<>();
        boolean isConstant = true;
        for (int k = 0; k < slots.length; k++) {
            slots[k] = assignments.get(k).slot();
            bits.merge(packing.wordOf(slots[k]), packing.bitsOf(slots[k]), (some, more) -> some | more);
            isConstant &= assignments.get(k).value().isConstant();
        }
        return new Effect(
                effectCount++,
                code.add(statements),
                slots,
                assignments,
                isConstant,
                bits.keySet().stream().mapToInt(word -> word).toArray(),
                bits.values().stream().mapToLong(mask -> mask).toArray());
    }

    private Joint[][] joints(Program program, List<Reward> rewards) {
        BitSet[] written = new BitSet[commandsOfPort.length];
        Arrays.setAll(written, _ -> new BitSet());
        program.commands()
                .forEach(command -> assignments(command).forEach(each -> written[command.port()].set(each.slot())));
        Map<Integer, List<Joint>> byPort = new HashMap<>();
        for (Sync sync : program.syncs()) {
            BitSet all = new BitSet();
            boolean mayClash = false;
            for (int port : sync.ports()) {
                mayClash |= all.intersects(written[port]);
                all.or(written[port]);
            }
            ModelException.require(sync.ports().size() <= 1000, "1,000 modules at most may take one action together");
            int[] earned = routines(rewards, reward -> reward.byAction().getOrDefault(sync.action(), Expr.ZERO));
            byPort.computeIfAbsent(sync.ports().getFirst(), _ -> new ArrayList<>())
                    .add(new Joint(
                            sync.ports().stream().mapToInt(port -> port).toArray(),
                            sync.action().isEmpty() ? -1 : name(sync.action()),
                            earned,
                            mayClash));
        }
        Joint[][] found = new Joint[commandsOfPort.length][];
        Arrays.setAll(found, port -> byPort.getOrDefault(port, List.of()).toArray(Joint[]::new));
        return found;
    }
}
