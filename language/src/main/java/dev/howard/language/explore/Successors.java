package dev.howard.language.explore;

import java.util.Arrays;
import java.util.stream.IntStream;

/** Works out the choices of one state after another, for one thread. */
final class Successors {
    private static final int CHAIN = 0;
    private static final int DEADLOCK = 1;

    /** Rounding may leave a probability, such as 1 - 0.9 - 0.1, so far below 0. */
    private static final double MIN_PROBABILITY = -1e-12;

    final Recording out;

    /** The states that had no command, and those that were not explored. */
    final IntStream.Builder deadlocks = IntStream.builder();

    final IntStream.Builder stops = IntStream.builder();

    /** Whether probabilities were scaled by more than a sum may miss 1. */
    boolean hasScaled;

    private final Machine machine;
    private final Packing packing;
    private final int width;
    private final int rewards;
    private final int amounts;

    /** Whether an outcome needs more than its first assignments. */
    private final boolean hasAftermath;

    /** The slots of the state, and those as the open outcome has changed them. */
    private final double[] before;

    private final double[] after;

    /** The next state, before each command of the open choice has had its say, and after the last. */
    private final long[] words;

    private final double[] listed;

    // By port, its enabled commands.
    private final Rule[][] enabled;
    private final int[] counts;

    /** By command, its weights in this state. */
    private final double[][] weights;

    // The commands of the open choice, and the updates of its open outcome.
    private final Rule[] chosen;
    private final double[][] chosenWeights;
    private final Effect[][] effects;

    // By reward and counter: what the state earns by time and on leaving; what the commands earn with that; and the weighed sum.
    private final double[] flow;
    private final double[] exit;
    private final double[] certain;
    private final double[] earned;

    /** The weight of the open choice so far. */
    private double total;

    private int state;
    private int moves;

    Successors(Machine machine) {
        this.machine = machine;
        packing = machine.packing;
        width = packing.width;
        rewards = machine.plan.rewards().size();
        amounts = machine.rate.length;
        hasAftermath = machine.laterLevels > 0 || amounts > rewards || Arrays.stream(machine.arrival).anyMatch(routine -> routine != Machine.ZERO);
        out = new Recording(machine);
        before = packing.newSlots();
        after = packing.newSlots();
        int most = Arrays.stream(machine.joints).flatMap(Arrays::stream).mapToInt(joint -> joint.ports().length).max().orElse(0);
        words = new long[(most + 2) * width];
        listed = new double[machine.rules.length];
        enabled = Arrays.stream(machine.commandsOfPort).mapToObj(Rule[]::new).toArray(Rule[][]::new);
        counts = new int[enabled.length];
        weights = Arrays.stream(machine.rules).map(rule -> new double[rule.constants().length]).toArray(double[][]::new);
        chosen = new Rule[most];
        chosenWeights = new double[most][];
        effects = new Effect[most][];
        flow = new double[amounts];
        exit = new double[amounts];
        certain = new double[amounts];
        earned = new double[amounts];
    }
}
