package dev.howard.model;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** For readers of tables: holds transitions that come in any order, and passes them on grouped by state and action. */
public final class TransitionBuffer implements Transitions {
    /** A transition is four longs, side by side so that visiting it out of order costs one cache miss. */
    private static final int WIDTH = 4;

    private static final int PAGE = 1 << 10;

    private final List<long[]> pages = new ArrayList<>();
    private int size;

    /** By state, its first and its last transition, each plus 1. The others are linked in between. */
    private int[] first = new int[16];

    private int[] last = new int[16];
    private int[] following = new int[16];
    private int actions;

    /** Starts empty. */
    public TransitionBuffer() {}

    @Override
    public void add(
            int state,
            int action,
            int next,
            double probability,
            double reward,
            boolean terminal,
            int places,
            int line) {
        if (size % PAGE == 0) {
            pages.add(new long[WIDTH * PAGE]);
        }
        if (size == following.length) {
            following = Arrays.copyOf(following, Pairs.grown(size, 0));
        }
        if (state >= first.length) {
            first = Arrays.copyOf(first, Pairs.grown(state, 0));
            last = Arrays.copyOf(last, first.length);
        }
        long[] page = pages.get(size / PAGE);
        int at = size % PAGE * WIDTH;
        page[at] = (long) next << 32 | action;
        page[at + 1] = (long) line << 32 | places << 1 | (terminal ? 1 : 0);
        page[at + 2] = Double.doubleToRawLongBits(probability);
        page[at + 3] = Double.doubleToRawLongBits(reward);
        size++;
        if (first[state] == 0) {
            first[state] = size;
        } else {
            following[last[state] - 1] = size;
        }
        last[state] = size;
        actions = Math.max(actions, action + 1);
    }

    /** The number of transitions held. */
    public int size() {
        return size;
    }

    /** Passes on all transitions. States, and the actions within each, keep the order of their first appearance. */
    public void replay(Transitions sink) {
        long[] order = new long[first.length];
        Arrays.setAll(order, state -> (long) first[state] << 32 | state);
        Arrays.sort(order);
        int[] firstOfAction = new int[actions];
        long[] keys = new long[16];
        for (long entry : order) {
            int state = (int) entry;
            int count = 0;
            for (int link = first[state]; link != 0; link = following[link - 1]) {
                if (count == keys.length) {
                    keys = Arrays.copyOf(keys, Pairs.grown(count, 0));
                }
                int action = actionOf(link - 1);
                if (firstOfAction[action] == 0) {
                    firstOfAction[action] = link;
                }
                keys[count++] = (long) firstOfAction[action] << 32 | (link - 1);
            }
            Arrays.sort(keys, 0, count);
            for (int k = 0; k < count; k++) {
                firstOfAction[actionOf((int) keys[k])] = 0;
                pass(state, (int) keys[k], sink);
            }
        }
    }

    private int actionOf(int index) {
        return (int) pages.get(index / PAGE)[index % PAGE * WIDTH];
    }

    private void pass(int state, int index, Transitions sink) {
        long[] page = pages.get(index / PAGE);
        int at = index % PAGE * WIDTH;
        sink.add(
                state,
                (int) page[at],
                (int) (page[at] >> 32),
                Double.longBitsToDouble(page[at + 2]),
                Double.longBitsToDouble(page[at + 3]),
                (page[at + 1] & 1) != 0,
                (int) page[at + 1] >> 1,
                (int) (page[at + 1] >> 32));
    }
}
