package dev.howard.store;

import static java.lang.Double.doubleToRawLongBits;
import static java.lang.Double.longBitsToDouble;

import dev.howard.model.ModelException;
import dev.howard.sparse.HashIndex;
import dev.howard.sparse.RowsBuilder;
import java.util.Arrays;

/**
 * For readers of tables: holds transitions that come in any order, and passes them on grouped by state and action.
 * Most take 16 bytes, since what the transitions of a choice have in common is kept once.
 */
public final class TransitionBuffer implements TransitionSink {
    // A choice is four longs: its state and action; its first line; that line's reward; its most places and last
    // transition.
    private static final int LONGS_PER_CHOICE = 4;
    private static final int LINE = 1;
    private static final int REWARD = 2;
    private static final int TAIL = 3;

    private static final int PREFETCHED_CHOICES = 32;

    private final PagedLongList choices = new PagedLongList();

    /** Two longs each: the number plus 1 of the choice's transition before, with the next state; the probability. */
    private final PagedLongList transitions = new PagedLongList();

    /**
     * Two longs for each transition that has more to say: its next state, with its line and whether it is terminal; its
     * reward. In {@link #transitions} it has the complement of its number here, in place of a next state.
     */
    private final PagedLongList unusual = new PagedLongList();

    /** The choices, by state and action. */
    private HashIndex table = new HashIndex();

    private int states;

    /** The last few transitions. Their choices are looked for together, so that the waits for memory overlap. */
    private final Arrival[] arrivals = new Arrival[2 * PREFETCHED_CHOICES];

    private int waiting;

    private static final class Arrival {
        long key;
        int next;
        double probability;
        double reward;
        boolean terminal;
        int places;
        int line;

        /** The choice where the search for the key begins, or -1; and whether that is the one. */
        int guess;

        boolean guessed;
    }

    /** Starts empty. */
    public TransitionBuffer() {
        Arrays.setAll(arrivals, k -> new Arrival());
    }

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
        if (size() == RowsBuilder.MAX_ENTRIES) {
            throw new ModelException(
                    "rows in no order can number " + size() + " at most; sort them by state and action");
        }
        Arrival arrival = arrivals[waiting++];
        arrival.key = join(state, action);
        arrival.next = next;
        arrival.probability = probability;
        arrival.reward = reward;
        arrival.terminal = terminal;
        arrival.places = places;
        arrival.line = line;
        if (waiting == arrivals.length) {
            admit();
        }
    }

    /** The number of transitions held. */
    public int size() {
        return (int) (transitions.size() / 2) + waiting;
    }

    /** The number of choices that they belong to. */
    public int choiceCount() {
        admit();
        return (int) (choices.size() / LONGS_PER_CHOICE);
    }

    private void admit() {
        for (int k = 0; k < waiting; k++) {
            arrivals[k].guess = table.guess(HashIndex.hash(arrivals[k].key));
        }
        for (int k = 0; k < waiting; k++) {
            Arrival arrival = arrivals[k];
            arrival.guessed = arrival.guess >= 0 && choices.get(LONGS_PER_CHOICE * (long) arrival.guess) == arrival.key;
        }
        for (int k = 0; k < waiting; k++) {
            store(arrivals[k]);
        }
        waiting = 0;
    }

    private void store(Arrival arrival) {
        long choice = LONGS_PER_CHOICE * (long) (arrival.guessed ? arrival.guess : number(arrival));
        int target = arrival.next;
        long reward = doubleToRawLongBits(arrival.reward);
        // A transition that may be refused needs its own line.
        boolean sound = arrival.probability >= 0 && Double.isFinite(arrival.probability + arrival.reward);
        if (!sound || arrival.terminal || target < 0 || reward != choices.get(choice + REWARD)) {
            target = ~(int) (unusual.size() / 2);
            unusual.add(join(arrival.next, arrival.terminal ? ~arrival.line : arrival.line));
            unusual.add(reward);
        }
        long tail = choices.get(choice + TAIL);
        transitions.add(join((int) tail, target));
        transitions.add(doubleToRawLongBits(arrival.probability));
        choices.set(choice + TAIL, join(Math.max(high(tail), arrival.places), (int) (transitions.size() / 2)));
    }

    /**
     * Passes on all transitions; none may be added afterwards. States, and the actions within each, keep the order of
     * their first appearance. Each transition comes with the most places of its choice, and if it cannot be at fault
     * alone, perhaps with the choice's first line.
     */
    public void replay(TransitionSink sink) {
        admit();
        table = new HashIndex();
        int[] links = new int[16];
        long[] order = order();
        for (int k = 0; k < order.length; k++) {
            if (k % PREFETCHED_CHOICES == 0) {
                prefetch(order, k);
            }
            long choice = LONGS_PER_CHOICE * (long) (int) order[k];
            int count = 0;
            for (int link = (int) choices.get(choice + TAIL); link != 0; link = before(link)) {
                links = count < links.length ? links : Arrays.copyOf(links, PairsBuilder.grown(count, 0));
                links[count++] = link;
            }
            while (count > 0) {
                pass(choice, 2L * links[--count] - 2, sink);
            }
        }
    }

    /** Walks several choices' links abreast, so that the waits for memory overlap, and leaves them in the cache. */
    private void prefetch(long[] order, int from) {
        int[] links = new int[Math.min(PREFETCHED_CHOICES, order.length - from)];
        Arrays.setAll(links, k -> (int) choices.get(LONGS_PER_CHOICE * (long) (int) order[from + k] + TAIL));
        for (int any = 1; any != 0; ) {
            any = 0;
            for (int k = 0; k < links.length; k++) {
                links[k] = links[k] == 0 ? 0 : before(links[k]);
                any |= links[k];
            }
        }
    }

    private int before(int link) {
        return high(transitions.get(2L * link - 2));
    }

    private int number(Arrival arrival) {
        long key = arrival.key;
        int hash = HashIndex.hash(key);
        for (int slot = table.first(hash); slot >= 0; slot = table.next(slot, hash)) {
            if (choices.get(LONGS_PER_CHOICE * (long) table.number(slot)) == key) {
                return table.number(slot);
            }
        }
        choices.add(key);
        choices.add(arrival.line);
        choices.add(doubleToRawLongBits(arrival.reward));
        choices.add(0);
        int count = (int) (choices.size() / LONGS_PER_CHOICE);
        table.add(hash, count - 1);
        states = Math.max(states, high(key) + 1);
        return count - 1;
    }

    /** The choices in the low halves, sorted by the first choice of their state. */
    private long[] order() {
        int[] first = new int[states];
        long[] order = new long[choiceCount()];
        for (int choice = 0; choice < order.length; choice++) {
            int state = high(choices.get(LONGS_PER_CHOICE * (long) choice));
            first[state] = first[state] == 0 ? choice + 1 : first[state];
            order[choice] = join(first[state], choice);
        }
        Arrays.sort(order);
        return order;
    }

    private void pass(long choice, long transition, TransitionSink sink) {
        int target = (int) transitions.get(transition);
        long where = target < 0 ? unusual.get(2L * ~target) : join(target, (int) choices.get(choice + LINE));
        long key = choices.get(choice);
        double probability = longBitsToDouble(transitions.get(transition + 1));
        double reward = longBitsToDouble(target < 0 ? unusual.get(2L * ~target + 1) : choices.get(choice + REWARD));
        boolean terminal = (int) where < 0;
        int line = terminal ? ~(int) where : (int) where;
        int places = high(choices.get(choice + TAIL));
        sink.add(high(key), (int) key, high(where), probability, reward, terminal, places, line);
    }

    private static long join(int high, int low) {
        return (long) high << 32 | Integer.toUnsignedLong(low);
    }

    private static int high(long both) {
        return (int) (both >> 32);
    }
}
