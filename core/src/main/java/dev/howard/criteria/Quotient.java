package dev.howard.criteria;

import static dev.howard.sparse.Choices.NONE;

import dev.howard.certify.BoundedValues;
import dev.howard.certify.Tolerance;
import dev.howard.graph.EndComponents;
import dev.howard.graph.Flags;
import dev.howard.graph.Graph;
import dev.howard.graph.Reachability;
import dev.howard.graph.StrongComponents;
import dev.howard.iterate.ProvenSolver;
import dev.howard.iterate.Run;
import dev.howard.method.Method;
import dev.howard.operator.Guess;
import dev.howard.sparse.Choices;
import dev.howard.sparse.ChoicesBuilder;
import dev.howard.sparse.Range;
import dev.howard.sparse.SparseProblem;
import dev.howard.sparse.Vectors;
import dev.howard.sparse.WorkerPool;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * What is left to solve after graph analysis, as a stochastic shortest path problem. Each end component in which moving
 * is free becomes one state, so that no policy can idle in it unawares; the states whose values are known become one
 * terminal state; a state that must step to another for nothing becomes that one; and a pair that may lead back to its own
 * state is taken until it does not.
 */
final class Quotient {
    private static final int END = 0;

    final Choices choices;

    /** By original state, its state here, or {@link Choices#NONE} if its value is known. */
    final int[] image;

    /** The original states that only pass the process on to another with their image. */
    final boolean[] passing;

    private final Reachability paths;
    private final EndComponents free;
    private final StrongComponents stages;

    /** By pair here, the original pair, or {@link Choices#NONE} for staying in an end component. */
    private final int[] origin;

    /** Whether leaving a loop turns on a probability so small that it has lost digits, which dividing would bring to light. */
    private volatile boolean blurred;

    /**
     * @param rewarded the process of {@code paths}, with the rewards that count
     * @param open the states to solve, each end component whole or not at all
     * @param usable pairs of open states, with those inside the end components
     * @param cycles the strongly connected components that the usable pairs make
     * @param stay by end component, what staying in it for ever is worth, or null where that is no option
     */
    Quotient(
            Reachability paths,
            Choices rewarded,
            boolean[] open,
            boolean[] usable,
            StrongComponents cycles,
            EndComponents free,
            IntFunction<@Nullable Range> stay,
            WorkerPool pool) {
        this.paths = paths;
        this.free = free;
        image = Vectors.filled(open.length, NONE);
        passing = new boolean[open.length];
        int[] first = new int[Flags.count(open) + 1];
        stages = StrongComponents.consecutive(number(open, cycles.members, forcedSteps(rewarded, usable, pool), first));
        int states = stages.of.length;
        paths.poll();
        // In this order the states lie all over memory, so the copying is shared out.
        Graph members = free.members();
        List<Stretch> stretches = pool.map(
                states, 4L * states, (from, to) -> new Stretch(rewarded, usable, first, from, to, stay, members));
        // Probabilities were added up, and divided by sums of others.
        choices = ChoicesBuilder.join(
                stretches.stream().map(stretch -> stretch.builder).toList(), 5 * rewarded.rounding);
        origin = new int[choices.pairs()];
        int at = 0;
        for (Stretch stretch : stretches) {
            System.arraycopy(stretch.origin, 0, origin, at, stretch.pairs);
            at += stretch.pairs;
        }
    }

    /** Gives the open states their images, stage by stage, and returns where each stage starts. */
    private int[] number(boolean[] open, Graph inOrder, int[] forced, int[] first) {
        int[] imageOfComponent = Vectors.filled(free.count, NONE);
        int[] stageStart = new int[first.length + 1];
        // The terminal state comes first, and is a stage of its own.
        int states = 1;
        int stageCount = 1;
        stageStart[1] = 1;
        for (int stage = 0; stage < inOrder.nodes(); stage++) {
            for (int i = inOrder.start[stage]; i < inOrder.start[stage + 1]; i++) {
                int state = inOrder.target[i];
                if (!open[state]) {
                    continue;
                }
                int component = free.of[state];
                if (component != NONE) {
                    image[state] = imageOfComponent[component];
                } else if (forced[state] != NONE) {
                    image[state] = image[forced[state]];
                    passing[state] = image[state] != NONE;
                }
                if (image[state] == NONE) {
                    first[states] = state;
                    image[state] = states++;
                    if (component != NONE) {
                        imageOfComponent[component] = image[state];
                    }
                }
            }
            if (states > stageStart[stageCount]) {
                stageStart[++stageCount] = states;
            }
        }
        return Arrays.copyOf(stageStart, stageCount + 1);
    }

    /** By state, the one that it must step to for nothing, or {@link Choices#NONE}. */
    private static int[] forcedSteps(Choices rewarded, boolean[] usable, WorkerPool pool) {
        int[] next = new int[rewarded.states];
        pool.forEach(next.length, rewarded.pairs(), (from, to) -> {
            for (int state = from; state < to; state++) {
                next[state] = forcedStep(rewarded, usable, state);
            }
        });
        return next;
    }

    private static int forcedStep(Choices rewarded, boolean[] usable, int state) {
        int next = NONE;
        for (int pair = rewarded.firstPair[state]; pair < rewarded.firstPair[state + 1]; pair++) {
            if (!usable[pair] || rewarded.reward[pair] != 0 || rewarded.rewardError(pair) != 0) {
                return NONE;
            }
            int begin = rewarded.begin(pair);
            if (rewarded.end(pair) != begin + 1 || (next != NONE && next != rewarded.rows.column[begin])) {
                return NONE;
            }
            next = rewarded.rows.column[begin];
        }
        return next;
    }

    /** For usable pairs that may also be of other states. */
    static Quotient of(
            Reachability paths,
            Choices rewarded,
            boolean[] open,
            boolean[] usable,
            EndComponents free,
            IntFunction<@Nullable Range> stay,
            WorkerPool pool) {
        boolean[] pairs = Flags.without(paths.pairsOutside(Flags.not(open)), Flags.not(usable));
        return new Quotient(paths, rewarded, open, pairs, paths.components(pairs), free, stay, pool);
    }

    /** Solves it, and fills in the open states of the answer. States that stay in an end component keep their pair. */
    void solveInto(BoundedValues answer, Guess start, Tolerance tolerance, Run run) {
        if (choices.states == 1) {
            return;
        }
        Guess guess = start.mapped(image, firstPolicy(start, run));
        BoundedValues solved = blurred
                ? BoundedValues.unproven(choices, guess.policy, guess.values)
                : ProvenSolver.values(SparseProblem.undiscounted(choices), stages, guess, tolerance, run);
        run.pool().forEach(image.length, image.length, (from, to) -> {
            for (int state = from; state < to; state++) {
                if (image[state] != NONE) {
                    answer.copy(state, solved, image[state]);
                }
            }
        });
        int[] images = image;
        answer.witness = (side, state) ->
                images[state] == NONE ? answer.bound(side, state) : solved.witness(side, images[state]);
        lift(solved.policy, answer.policy);
    }

    /** Writes a policy, or the part of one that is given, for the original states. */
    void lift(int[] policyHere, int[] policy) {
        boolean[] chosen = new boolean[image.length];
        for (int pair : policyHere) {
            if (pair != NONE && origin[pair] != NONE) {
                int state = paths.stateOf(origin[pair]);
                policy[state] = origin[pair];
                chosen[state] = free.of[state] != NONE;
            }
        }
        for (int state = 0; state < image.length; state++) {
            if (passing[state] && policyHere[image[state]] != NONE) {
                policy[state] = paths.choices.firstPair[state];
            }
        }
        // The other states of an end component make their way to the one that leaves it.
        if (free.count > 0) {
            paths.mayReach(chosen, free.inside, policy);
        }
    }

    /** The caller's policy, as far as it ends the process. Evaluating in full needs one that does so everywhere. */
    private int[] firstPolicy(Guess start, Run run) {
        int[] policy = Vectors.filled(choices.states, NONE);
        if (!start.informed && run.method() != Method.POLICY) {
            return policy;
        }
        for (int pair = 0; pair < choices.pairs(); pair++) {
            if (origin[pair] != NONE && start.policy[paths.stateOf(origin[pair])] == origin[pair]) {
                policy[image[paths.stateOf(origin[pair])]] = pair;
            }
        }
        new Reachability(choices, run::abandonIfOverdue).makeProper(policy);
        return policy;
    }

    /** A run of states here, and the pairs that they get. */
    private final class Stretch {
        final ChoicesBuilder builder;
        final int[] origin;
        int pairs;

        private long entries;
        private final Choices rewarded;
        private final boolean[] usable;

        /** {@code first} gives, by state here, one of its original states. */
        Stretch(
                Choices rewarded,
                boolean[] usable,
                int[] first,
                int from,
                int to,
                IntFunction<@Nullable Range> stay,
                Graph members) {
            this.rewarded = rewarded;
            this.usable = usable;
            // Counting first also has memory fetch the rows many at a time, which copying them would not.
            for (int next = Math.max(from, END + 1); next < to; next++) {
                if (free.of[first[next]] == NONE) {
                    count(first[next]);
                } else {
                    pairs++;
                    entries++;
                    Arrays.stream(members.targets(free.of[first[next]])).forEach(this::count);
                }
            }
            origin = new int[pairs];
            builder = new ChoicesBuilder(to - from, pairs, entries);
            pairs = 0;
            for (int next = from; next < to; next++) {
                if (next != END && free.of[first[next]] == NONE) {
                    addPairs(first[next]);
                } else if (next != END) {
                    addStay(stay.apply(free.of[first[next]]));
                    Arrays.stream(members.targets(free.of[first[next]])).forEach(this::addPairs);
                }
                builder.finishState();
            }
        }

        private void count(int state) {
            for (int pair = rewarded.firstPair[state]; pair < rewarded.firstPair[state + 1]; pair++) {
                pairs += usable[pair] ? 1 : 0;
                entries += usable[pair] ? rewarded.end(pair) - rewarded.begin(pair) : 0;
            }
        }

        private void addStay(@Nullable Range worth) {
            if (worth != null) {
                builder.rows.add(END, 1);
                builder.finishPair(worth.middle(), worth.radius());
                origin[pairs++] = NONE;
            }
        }

        private void addPairs(int state) {
            int[] column = rewarded.rows.column;
            double[] probability = rewarded.rows.probability;
            for (int pair = rewarded.firstPair[state]; pair < rewarded.firstPair[state + 1]; pair++) {
                double leaves = 0;
                double ends = 0;
                boolean loops = false;
                boolean subnormal = false;
                for (int k = rewarded.begin(pair), last = rewarded.end(pair); usable[pair] && k < last; k++) {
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
                    double total = loops ? leaves : 1;
                    if (loops) {
                        builder.rows.divide(total);
                        if (subnormal && total < Choices.ROUNDOFF) {
                            blurred = true;
                        }
                    }
                    builder.finishPair(rewarded.reward[pair] / total, 1.01 * rewarded.rewardError(pair) / total);
                    origin[pairs++] = pair;
                }
            }
        }
    }
}
