package dev.howard.language.explore;

import dev.howard.language.explore.Machine.Effect;
import dev.howard.language.explore.Machine.Joint;
import dev.howard.language.explore.Machine.Rule;
import dev.howard.language.program.Program;
import dev.howard.model.ModelException;
import java.util.Arrays;

/** Works out the choices of one state after another, for one thread. */
final class Successors {
    final Recording out;
    final Weights weights;

    private final Machine machine;
    private final Packing packing;
    private final int width;
    private final Packing.Cursor cursor;
    private final double[] slots;
    private final Updates updates;

    /** The next state, before each command of the open choice has had its say, and after the last. */
    private final long[] words;

    /** The numbers of the enabled commands. */
    private final double[] listed;

    // By port, its enabled commands.
    private final Rule[][] enabled;
    private final int[] counts;

    // The commands that fire together, their weights, and the updates of the open outcome.
    private final Rule[] chosen;
    private final double[][] chosenWeights;
    private final Effect[][] effects;
    private int parts;

    // By reward and counter: what the state earns by time and on leaving; what the action earns; and the open choice's
    // weighed sum.
    private final double[] flow;
    private final double[] exit;
    private final double[] action;
    private final double[] earned;

    private int state;

    /** How many sets of commands have fired in the open choice, and the sum of their weights. */
    private int moves;

    private double total;

    /** Whether two of the commands that fire may set one variable. */
    private boolean mayClash;

    Successors(Machine machine) {
        this.machine = machine;
        packing = machine.packing;
        width = packing.width;
        cursor = packing.new Cursor();
        slots = cursor.slots;
        out = new Recording(machine);
        weights = new Weights(machine, slots);
        updates = new Updates(machine, slots);
        words = new long[(machine.mostParts + 2) * width];
        listed = new double[machine.rules.length];
        enabled = new Rule[machine.commandsOfPort.length][];
        Arrays.setAll(enabled, port -> new Rule[machine.commandsOfPort[port]]);
        counts = new int[enabled.length];
        chosen = new Rule[machine.mostParts];
        chosenWeights = new double[machine.mostParts][];
        effects = new Effect[machine.mostParts][];
        flow = new double[machine.rate.length];
        exit = new double[flow.length];
        action = new double[flow.length];
        earned = new double[flow.length];
    }

    /** Records the choices of some states. A fault names its state. */
    void expand(PackedStates states, int from, int to, int initial) {
        try {
            for (state = from; state < to; state++) {
                cursor.move(states.words, state * width);
                for (int word = 0; word < width; word++) {
                    words[word] = cursor.words[word];
                }
                slots[(int) Program.INITIAL.value] = state < initial ? 1 : 0;
                if (machine.value(machine.stop, slots) == 0) {
                    expand();
                }
            }
        } catch (ModelException e) {
            throw new ModelException(e.getMessage() + ". The state is " + packing.describe(slots), e);
        }
        out.lookUp(states);
    }

    private void expand() {
        out.beginState();
        for (int k = 0; k < flow.length; k++) {
            flow[k] = machine.value(machine.rate[k], slots);
            exit[k] = machine.value(machine.exit[k], slots);
        }
        int found = enable();
        int choices = out.choices;
        for (int k = 0; k < found; k++) {
            Rule rule = machine.rules[(int) listed[k]];
            if (enabled[rule.port()][0].number() == rule.number()) {
                for (Joint joint : machine.joints[rule.port()]) {
                    if (isEnabled(joint)) {
                        fire(joint);
                    }
                }
            }
        }
        for (int k = 0; k < found; k++) {
            counts[machine.rules[(int) listed[k]].port()] = 0;
        }
        if (total > 0) {
            close(Machine.STEP);
        } else if (out.choices == choices) {
            loop();
        }
    }

    /** Sorts the enabled commands by their ports, in the order of the text, and returns their count. */
    private int enable() {
        int found = machine.guards.list(machine.code, slots, listed, 0);
        for (int k = 1; k < found; k++) {
            if (listed[k] < listed[k - 1]) {
                sortListed(k, found);
            }
        }
        for (int k = 0; k < found; k++) {
            Rule rule = machine.rules[(int) listed[k]];
            enabled[rule.port()][counts[rule.port()]++] = rule;
        }
        return found;
    }

    /** Moves one down to its place. */
    private void sortListed(int place, int found) {
        if (found > 100) {
            Arrays.sort(listed, 0, found);
            return;
        }
        double item = listed[place];
        int k = place;
        for (; k > 0 && listed[k - 1] > item; k--) {
            listed[k] = listed[k - 1];
        }
        listed[k] = item;
    }

    private boolean isEnabled(Joint joint) {
        for (int port : joint.ports()) {
            if (counts[port] == 0) {
                return false;
            }
        }
        return true;
    }

    private void fire(Joint joint) {
        for (int k = 0; k < action.length; k++) {
            action[k] = machine.value(joint.rewards()[k], slots);
        }
        parts = joint.ports().length;
        mayClash = joint.mayClash();
        choose(joint, 0);
    }

    /** Tries each enabled command of each further port. */
    private void choose(Joint joint, int part) {
        if (part == parts) {
            move(joint);
            return;
        }
        int port = joint.ports()[part];
        for (int k = 0; k < counts[port]; k++) {
            chosen[part] = enabled[port][k];
            chosenWeights[part] = weights.of(chosen[part], state);
            choose(joint, part + 1);
        }
    }

    private void move(Joint joint) {
        int first = out.outcomes;
        branch(0, 1, 1);
        double weight = machine.kind == Program.Kind.CTMC ? out.sum(first) : 1;
        for (int k = 0; k < earned.length; k++) {
            earned[k] += weight * action[k];
        }
        total += weight;
        if (++moves > 1 && machine.intervals) {
            throw chosen[0]
                    .command()
                    .place()
                    .unsupported("two commands that are enabled at once in a chain with intervals");
        }
        if (machine.kind == Program.Kind.MDP) {
            close(joint.name() >= 0 ? joint.name() : chosen[0].name());
        }
    }

    /** Tries each update of each further command. */
    private void branch(int part, double low, double high) {
        if (part == parts) {
            arrive(low, high);
            return;
        }
        Effect[][] all = chosen[part].effects();
        double[] own = chosenWeights[part];
        int at = (part + 1) * width;
        for (int k = 0; k < all.length; k++) {
            if (own[2 * k + 1] > 0 || own[2 * k + 2] > 0) {
                for (int word = at; word < at + width; word++) {
                    words[word] = words[word - width];
                }
                effects[part] = all[k];
                updates.apply(all[k][0], state, words, at);
                branch(part + 1, low * own[2 * k + 1], high * own[2 * k + 2]);
            }
        }
    }

    private void arrive(double low, double high) {
        int at = parts * width;
        if (updates.areIntricate(effects, parts, mayClash)) {
            updates.complete(effects, parts, words, at);
            int rewards = machine.plan.rewards().size();
            for (int k = 0; k < earned.length; k++) {
                double arrival = updates.arrival(k);
                earned[k] += low * arrival;
                if (k >= rewards) {
                    updates.count(
                            machine.plan.counters().get(k - rewards),
                            flow[k] + exit[k] + action[k] + arrival,
                            words,
                            at);
                }
            }
        }
        // A product that underflows is still a way to go.
        out.add(words, at, machine.intervals ? low : Math.max(low, Double.MIN_VALUE), high);
    }

    /** A deadlock stays where it is. */
    private void loop() {
        Arrays.fill(action, 0);
        parts = 0;

        arrive(1, 1);
        total = 1;
        if (machine.kind == Program.Kind.CTMC) {
            Arrays.fill(earned, 0);
            Arrays.fill(exit, 0);
        }
        close(Machine.DEADLOCK);
    }

    private void close(int name) {
        for (int k = 0; k < earned.length; k++) {
            earned[k] = exit[k] + earned[k] / total + (machine.kind == Program.Kind.CTMC ? flow[k] / total : flow[k]);
            if (!Double.isFinite(earned[k])) {
                throw new ModelException("a reward is " + earned[k] + ", and must be a finite number");
            }
        }
        out.close(state, name, earned, total);
        for (int k = 0; k < earned.length; k++) {
            earned[k] = 0;
        }
        total = moves = 0;
    }
}
