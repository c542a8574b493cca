package dev.howard.criteria;

import static dev.howard.sparse.Choices.NONE;

import dev.howard.graph.EndComponents;
import dev.howard.graph.Flags;
import dev.howard.graph.Graph;
import dev.howard.graph.Reachability;
import dev.howard.graph.Region;
import dev.howard.graph.StrongComponents;
import dev.howard.run.Run;
import dev.howard.sparse.Choices;
import dev.howard.sparse.ChoicesBuilder;
import dev.howard.sparse.Vectors;
import java.util.Arrays;
import java.util.List;

/**
 * A smaller process with the same values, in which no policy can idle unawares (de Alfaro, Formal Verification of
 * Probabilistic Systems, 1997). Each end component in which moving is free becomes one state; the states whose values are
 * known become one terminal state; a state that must step to another for nothing becomes that one; and a pair that may lead
 * back to its own state is taken until it does not. It has no rewards, so that it can be kept while they change.
 */
final class Quotient {
    private static final int END = 0;

    /** With longer rows, no order suits sweeps better than the given one, which saves sorting them. */
    private static final int LONG_ROW = 64;

    final Choices choices;
    final StrongComponents components;

    /** By original state, its state here, or {@link Choices#NONE} if its value is known. */
    final int[] image;

    /** The original states that only pass the process on to another with their image. */
    final boolean[] passing;

    /** By pair here, the original pair; or, for staying in an end component for ever, the complement of its number. */
    final int[] origin;

    /** By pair here, the chance that the original leaves its state, by which its row and its reward are divided. */
    final double[] leaving;

    /** Whether such a chance is so small that it has lost digits, which dividing would bring to light. */
    volatile boolean lostDigits;

    private final Choices original;
    private final boolean[] usable;
    private final EndComponents free;
    private final boolean[] mayStay;

    /**
     * @param open the states to keep, and their usable pairs
     * @param unpaid the usable pairs whose reward is exactly 0
     * @param mayStay by end component, whether staying in it for ever is an option
     */
    Quotient(Reachability paths, Region open, boolean[] unpaid, EndComponents free, boolean[] mayStay, Run run) {
        this.original = paths.choices;
        this.usable = open.pairs();
        this.free = free;
        this.mayStay = mayStay;
        image = Vectors.filled(original.states, NONE);
        passing = new boolean[original.states];
        int[] first = new int[Flags.count(open.states()) + 1];
        int[] forced = new int[original.states];
        run.pool().forEachItem(forced.length, original.pairs(), state -> forced[state] = forcedStep(unpaid, state));
        StrongComponents stages = paths.components(usable);
        Graph inOrder = original.transitions() > (long) LONG_ROW * original.pairs()
                ? Graph.grouping(stages.of(), stages.count())
                : stages.members();
        components = StrongComponents.numbered(number(open.states(), inOrder, forced, first));
        int states = components.of().length;
        run.abandonIfOverdue();

        // In this order the states lie all over memory, so the copying is shared out.
        Graph members = free.members();
        List<Segment> segments =
                run.pool().map(states, 4L * states, (from, to) -> new Segment(first, members, from, to));
        // Probabilities were added up, and divided by sums of others.
        choices = ChoicesBuilder.join(
                segments.stream().map(segment -> segment.builder).toList(), 5 * original.rounding);
        origin = new int[choices.pairs()];
        leaving = new double[choices.pairs()];
        int at = 0;
        for (Segment segment : segments) {
            System.arraycopy(segment.origin, 0, origin, at, segment.pairs);
            System.arraycopy(segment.leaving, 0, leaving, at, segment.pairs);
            at += segment.pairs;
        }
    }

    /**
     * Gives the open states their images, stage by stage, and returns the stage of each image. A stage is a strongly connected
     * component.
     *
     * @param first is given, by state here, one of its original states
     */
    private int[] number(boolean[] open, Graph inOrder, int[] forced, int[] first) {
        int[] imageOfComponent = Vectors.filled(free.count(), NONE);
        int[] stageOf = new int[first.length];
        // The terminal state comes first, and is a stage of its own.
        int states = 1;
        for (int stage = 0; stage < inOrder.nodes(); stage++) {
            int number = stageOf[states - 1] + 1;
            for (int i = inOrder.start[stage]; i < inOrder.start[stage + 1]; i++) {
                int state = inOrder.target[i];
                if (!open[state]) {
                    continue;
                }
                int component = free.of()[state];
                if (component != NONE) {
                    image[state] = imageOfComponent[component];
                } else if (forced[state] != NONE) {
                    image[state] = image[forced[state]];
                    passing[state] = image[state] != NONE;
                }
                if (image[state] == NONE) {
                    first[states] = state;
                    stageOf[states] = number;
                    image[state] = states++;
                    if (component != NONE) {
                        imageOfComponent[component] = image[state];
                    }
                }
            }
        }
        return Arrays.copyOf(stageOf, states);
    }

    /** The state that one must step to for nothing, or {@link Choices#NONE}. */
    private int forcedStep(boolean[] unpaid, int state) {
        int next = NONE;
        for (int pair = original.firstPair[state]; pair < original.firstPair[state + 1]; pair++) {
            int begin = original.begin(pair);
            if (!unpaid[pair]
                    || original.end(pair) != begin + 1
                    || (next != NONE && next != original.rows.column[begin])) {
                return NONE;
            }
            next = original.rows.column[begin];
        }
        return next;
    }

    /** A run of states here, and the pairs that they get. */
    private final class Segment {
        final ChoicesBuilder builder;
        final int[] origin;
        final double[] leaving;
        int pairs;
        private long entries;

        /** {@code first} gives, by state here, one of its original states. */
        Segment(int[] first, Graph members, int from, int to) {
            // Counting first also has memory fetch the rows many at a time, which copying them would not.
            for (int next = Math.max(from, END + 1); next < to; next++) {
                if (free.of()[first[next]] == NONE) {
                    count(first[next]);
                } else {
                    pairs++;
                    entries++;
                    Arrays.stream(members.targets(free.of()[first[next]])).forEach(this::count);
                }
            }
            origin = new int[pairs];
            leaving = new double[pairs];
            builder = new ChoicesBuilder(to - from, pairs, entries);
            pairs = 0;
            for (int next = from; next < to; next++) {
                if (next != END && free.of()[first[next]] == NONE) {
                    addPairs(first[next]);
                } else if (next != END) {
                    addComponent(free.of()[first[next]], members);
                }
                builder.finishState();
            }
        }

        private void count(int state) {
            for (int pair = original.firstPair[state]; pair < original.firstPair[state + 1]; pair++) {
                pairs += usable[pair] ? 1 : 0;
                entries += usable[pair] ? original.end(pair) - original.begin(pair) : 0;
            }
        }

        private void addComponent(int component, Graph members) {
            if (mayStay[component]) {
                builder.rows.add(END, 1);
                finishPair(~component, 1);
            }
            Arrays.stream(members.targets(component)).forEach(this::addPairs);
        }

        private void finishPair(int from, double chanceOfLeaving) {
            builder.finishPair(0, 0);
            leaving[pairs] = chanceOfLeaving;
            origin[pairs++] = from;
        }

        private void addPairs(int state) {
            int[] column = original.rows.column;
            double[] probability = original.rows.probability;
            for (int pair = original.firstPair[state]; pair < original.firstPair[state + 1]; pair++) {
                double leaves = 0;
                double ends = 0;
                boolean loops = false;
                boolean subnormal = false;
                for (int k = original.begin(pair), last = original.end(pair); usable[pair] && k < last; k++) {
                    int next = image[column[k]];
                    if (next == image[state]) {
                        loops = true;
                        continue;
                    }
                    leaves += probability[k];
                    subnormal |= probability[k] < Double.MIN_NORMAL;
                    if (next == NONE) {
                        ends += probability[k];
                    } else {
                        builder.rows.add(next, probability[k]);
                    }
                }
                if (ends > 0) {
                    builder.rows.add(END, ends);
                }
                if (leaves > 0) {
                    if (loops) {
                        builder.rows.divide(leaves);
                        if (subnormal && leaves < Choices.ROUNDOFF) {
                            lostDigits = true;
                        }
                    }
                    finishPair(pair, loops ? leaves : 1);
                }
            }
        }
    }
}
