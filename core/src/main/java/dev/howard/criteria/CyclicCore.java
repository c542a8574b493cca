package dev.howard.criteria;

import static dev.howard.sparse.Choices.NONE;

import dev.howard.certify.BoundedValues;
import dev.howard.certify.Tolerance;
import dev.howard.graph.Flags;
import dev.howard.model.Objective.Criterion;
import dev.howard.operator.Guess;
import dev.howard.run.Run;
import dev.howard.sparse.Choices;
import dev.howard.sparse.ChoicesBuilder;
import dev.howard.sparse.Range;
import dev.howard.sparse.Vectors;
import dev.howard.store.IndexedList;
import java.util.Arrays;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/**
 * The states that lie on cycles or between them, as a task of their own. In a protocol they are often one in fifty. The states that
 * they lead to are solved already, and stand in that task as steps to the end that pay their values.
 */
final class CyclicCore {
    /** With a larger share of the states, copying them costs more than it saves. */
    private static final double MOST_SHARE = 0.35;

    /** A smaller chance may have lost digits. */
    private static final double LEAST_CHANCE = 1e-250;

    // The first states of the core's task.
    private static final int TARGET = 0;
    private static final int MISS = 1;

    /** The states that lead to the core and are not in it, each before those that it leads to. */
    final int[] above;

    private final Task task;
    private final Choices choices;

    /** By state of the core's task, the original: after the two ends, the core, and then the solved states that it leads to. */
    private final int[] origin;

    private final int[] image;
    private final int coreEnd;
    private int size = MISS + 1;

    /** {@code unsolved} are the states that may reach a cycle. {@code idles} says whether a pair's loop is to be overlooked. */
    CyclicCore(Task task, boolean[] unsolved, IntPredicate idles) {
        this.task = task;
        choices = task.choices();
        int[] entries = new int[choices.states];
        for (int state = 0; state < choices.states; state++) {
            for (int pair = choices.firstPair[state]; unsolved[state] && pair < choices.firstPair[state + 1]; pair++) {
                for (int k = choices.begin(pair), end = choices.end(pair); k < end; k++) {
                    int next = choices.rows.column[k];
                    entries[next] += next == state && idles.test(pair) ? 0 : 1;
                }
            }
        }
        above = peel(unsolved, entries);
        origin = new int[choices.states + size];
        image = entries;
        for (int state = 0; state < choices.states; state++) {
            image[state] = unsolved[state] && entries[state] > 0 ? add(state) : NONE;
        }
        coreEnd = size;
    }

    /** Kahn's algorithm: takes away the states that nothing enters, and their steps, while there are any. */
    private int[] peel(boolean[] unsolved, int[] entries) {
        int[] queue = new int[choices.states];
        int tail = Flags.list(Flags.where(queue.length, state -> unsolved[state] && entries[state] == 0), queue);
        for (int head = 0; head < tail; head++) {
            for (int pair = choices.firstPair[queue[head]]; pair < choices.firstPair[queue[head] + 1]; pair++) {
                for (int k = choices.begin(pair), end = choices.end(pair); k < end; k++) {
                    int next = choices.rows.column[k];
                    if (unsolved[next] && --entries[next] == 0) {
                        queue[tail++] = next;
                    }
                }
            }
        }
        return Arrays.copyOf(queue, tail);
    }

    private int add(int state) {
        origin[size] = state;
        return size++;
    }

    /** Where gains and losses mix, the proof needs relative values for the whole model. */
    static boolean suits(Task task) {
        Range rewards = Range.of(task.choices().reward, 0, task.choices().pairs());
        return rewards.low() >= 0 || rewards.high() <= 0;
    }

    boolean isSmall() {
        return coreEnd - MISS - 1 <= MOST_SHARE * choices.states;
    }

    /** Fills its states in, from the solved ones. Returns false, with nothing done, if it cannot. */
    boolean solveInto(BoundedValues answer, Guess start, Tolerance tolerance, Run run) {
        Task part = extract(answer);
        if (part == null) {
            return false;
        }
        int[] first = part.choices().firstPair;
        Guess guess = new Guess(Vectors.filled(size, NONE), new double[size], /* order= */ null, start.informed());
        for (int own = MISS + 1; own < size; own++) {
            int pair = start.policy()[origin[own]];
            guess.policy()[own] =
                    pair == NONE || own >= coreEnd ? NONE : pair - choices.firstPair[origin[own]] + first[own];
            guess.values()[own] = start.values()[origin[own]];
        }
        BoundedValues solved = new TotalReward(part, guess, tolerance, run).solve();
        part.setKnown(solved);
        for (int own = MISS + 1; own < coreEnd; own++) {
            answer.copy(origin[own], solved, own);
            answer.policy[origin[own]] = solved.policy[own] == NONE
                    ? NONE
                    : solved.policy[own] - first[own] + choices.firstPair[origin[own]];
        }
        answer.witness =
                (side, state) -> contains(state) ? solved.witness(side, image[state]) : answer.bound(side, state);
        return true;
    }

    boolean contains(int state) {
        return image[state] > MISS && image[state] < coreEnd;
    }

    /** Null if a value that it leads to is too small to stand in it. */
    private @Nullable Task extract(BoundedValues known) {
        int pairs = 0;
        long entries = 0;
        for (int own = MISS + 1; own < coreEnd; own++) {
            for (int pair = choices.firstPair[origin[own]];
                    pair < choices.firstPair[origin[own] + 1];
                    pair++, pairs++) {
                for (int k = choices.begin(pair); k < choices.end(pair); k++, entries++) {
                    int next = choices.rows.column[k];
                    image[next] = image[next] != NONE ? image[next] : imageOfSolved(next, known);
                }
            }
        }
        ChoicesBuilder part = new ChoicesBuilder(size, pairs + size - coreEnd, entries + 2L * (size - coreEnd));
        for (int own = 0; own < size; own++) {
            if (own > MISS && own < coreEnd) {
                copyPairs(origin[own], part);
            } else if (own >= coreEnd && !addPayment(origin[own], known, part)) {
                return null;
            }
            part.finishState();
        }
        return new Task(
                part.build(2 * choices.rounding),
                task.objective(),
                task.factor(),
                Flags.where(
                        size, own -> own == TARGET && task.objective().target().isPresent()),
                Flags.where(size, own -> own <= MISS),
                IndexedList.of(size, own -> task.name(origin[own])),
                task.given(),
                /* intervals= */ null);
    }

    private int imageOfSolved(int state, BoundedValues known) {
        double value = known.value[state];
        boolean exact = known.lower[state] == known.upper[state];
        if (exact && value == (isReach() ? task.factor() : 0)) {
            return TARGET;
        }
        return exact && (isReach() ? value == 0 : Double.isInfinite(value)) ? MISS : add(state);
    }

    private void copyPairs(int state, ChoicesBuilder part) {
        for (int pair = choices.firstPair[state]; pair < choices.firstPair[state + 1]; pair++) {
            for (int k = choices.begin(pair); k < choices.end(pair); k++) {
                part.rows.add(image[choices.rows.column[k]], choices.rows.probability[k]);
            }
            part.finishPair(choices.reward[pair], choices.rewardError(pair));
        }
    }

    /** One pair that is worth what a solved state is, with its bounds as the error. */
    private boolean addPayment(int state, BoundedValues known, ChoicesBuilder part) {
        double value = known.value[state];
        double error = known.radius(state) + 8 * Choices.ROUNDOFF * Math.abs(value);
        if (isReach()) {
            double chance = Math.min(Math.abs(value), Math.nextDown(1.0));
            part.rows.add(TARGET, chance);
            part.rows.add(MISS, 1 - chance);
        } else {
            part.rows.add(TARGET, 1);
        }
        part.finishPair(isReach() ? 0 : value, error);
        return Math.abs(value) > Math.max(LEAST_CHANCE, error) && Double.isFinite(error);
    }

    private boolean isReach() {
        return task.objective().criterion() == Criterion.REACH;
    }
}
