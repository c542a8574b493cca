package dev.howard.store;

import dev.howard.model.Exits;
import dev.howard.model.Faults;
import dev.howard.model.Mdp;
import dev.howard.sparse.Choices;
import dev.howard.sparse.Endings;
import dev.howard.sparse.ExpectedReward;
import dev.howard.sparse.Rows;
import dev.howard.sparse.RowsBuilder;
import dev.howard.sparse.Window;
import dev.howard.sparse.WorkerPool;
import java.util.BitSet;
import java.util.List;
import java.util.function.Supplier;
import java.util.function.ToIntFunction;

/**
 * Builds a model from numbered states and actions. Every other builder and every reader feeds this one, so that a model
 * is validated in one place. Choices come in any order, each with all of its outcomes together: {@link #choice} opens
 * one and closes the one before. Faults are collected, and thrown together by {@link #build}.
 *
 * @param <S> the type of states
 * @param <A> the type of actions
 */
public final class IndexedBuilder<S, A> implements TransitionSink {
    /** The next state of a terminal outcome that leads to no state in particular. */
    public static final int NOWHERE = Endings.NOWHERE;

    /** Rounding may leave a probability, such as 1 - 0.9 - 0.1, so far below 0. */
    private static final double MIN_PROBABILITY = -1e-12;

    private static final double FORECAST_MARGIN = 1.02;
    private static final int PAIRS_BETWEEN_FORECASTS = 256;

    private final List<S> states;
    private final List<A> actions;
    private final Faults faults;
    private final StateChecks<S> checks;
    PairsBuilder pairs = new PairsBuilder();
    private RowsBuilder rows = new RowsBuilder(0, 0);

    private final ExpectedReward reward = new ExpectedReward();
    private final OutcomeRewards payouts = new OutcomeRewards();
    private SumRule sums = new SumRule() {};
    private boolean costs;

    /** Whether the list of states is no mere claim, however few of them the transitions mention. */
    boolean countIsTrusted;

    private String unit = "line";
    private int mostOutcomes;
    private long allOutcomes;

    private boolean hasEndings;
    private long expectedPairs;
    private long expectedTransitions;

    // The open choice, if state is not -1.
    private int state = -1;
    private int action;
    private int firstLine;
    private int line;
    private int outcomes;
    private int positiveOutcomes;

    private double total;

    private boolean removed;
    private boolean faulty;

    /**
     * The lists give the names by number, and may grow until {@link #build}. The model keeps them, so the states'
     * {@code indexOf} should be fast: see {@link IndexedList}.
     */
    public IndexedBuilder(List<S> states, List<A> actions, Faults faults) {
        this.states = states;
        this.actions = actions;
        this.faults = faults;
        this.checks = new StateChecks<>(states, faults);
    }

    /** Says whether rewards are {@linkplain Mdp#hasCosts costs}, so that it is plus infinity that removes an action. */
    public void costs(boolean areCosts) {
        costs = areCosts;
    }

    /**
     * Says about how much there is in all, which saves copying. A false claim costs little. A count of 0 is not known, and
     * is judged by the other and by what has come so far.
     */
    public void expect(long pairCount, long transitionCount) {
        expectedPairs = pairCount;
        expectedTransitions = transitionCount;
        forecast();
    }

    /** Says that there is so many times as much in all as has come, but that it is not to plan for more than so many bytes. */
    void expectTimes(double factor, long bytes) {
        double outcomesSoFar = (double) (allOutcomes - pairs.count);
        double times =
                Math.min(FORECAST_MARGIN * factor, (double) bytes / (12 * outcomesSoFar + 24.0 * pairs.count + 1));
        expect((long) (times * pairs.count), (long) (times * outcomesSoFar));
    }

    /** A little too many costs less than too few, which has all copied once more. */
    private void forecast() {
        double outcomesOfPair = Math.max(1, (double) allOutcomes / Math.max(1, pairs.count - pairs.first) - 1);
        pairs.expected = expectedPairs > 0 || pairs.count == 0
                ? expectedPairs
                : (long) (FORECAST_MARGIN * (double) expectedTransitions / outcomesOfPair);
        rows.expect(
                expectedTransitions > 0
                        ? expectedTransitions
                        : (long) (FORECAST_MARGIN * (double) expectedPairs * outcomesOfPair));
    }

    /** The rule for sums of probabilities that are not 1. */
    public SumRule sums() {
        return sums;
    }

    /** Sets that rule, before the first choice. */
    public void sums(SumRule rule) {
        sums = rule;
    }

    /** Sets what messages call a line, such as "row", and how to find the line where a state first appears. */
    public void locate(String word, ToIntFunction<String> firstLineOfState) {
        unit = word;
        checks.origin = name -> word + " " + firstLineOfState.applyAsInt(name) + ", ";
    }

    /** Says where in its file the following calls stand. */
    public void at(int lineNumber) {
        line = lineNumber;
    }

    /** Opens a choice. */
    public void choice(int ofState, int ofAction) {
        close();
        state = ofState;
        action = ofAction;
        firstLine = line;
        outcomes = positiveOutcomes = 0;
        sums.open();
        total = 0;
        removed = faulty = false;
        reward.clear();
        payouts.open();
    }

    /**
     * Adds a whole choice, as {@link #choice}, {@link #reward} and {@link #outcomes} would. One that has nothing to be sorted,
     * dropped, scaled or refused takes a short cut.
     */
    public void choice(
            int ofState, int ofAction, double amount, int[] next, double[] probability, int from, int to, int type) {
        close();
        int row = Double.isFinite(amount) ? tidyRow(next, probability, from, to) : Choices.NONE;
        if (row != Choices.NONE) {
            allOutcomes += to - from + 1;
            mostOutcomes = Math.max(mostOutcomes, to - from);
            addPair(ofState, ofAction, row, amount + 0.0);

        } else {
            choice(ofState, ofAction);
            if (reward(amount)) {
                outcomes(next, probability, from, to, type);
            }
        }
    }

    /** Stores a row that can stay as it is, and returns its number; otherwise {@link Choices#NONE}. */
    private int tidyRow(int[] next, double[] probability, int from, int to) {
        int row = rows.repeat(next, probability, from, to);
        return row == Choices.NONE && isOne(sumIfTidy(next, probability, from, to), to - from)
                ? rows.addShared(next, probability, from, to)
                : row;
    }

    /** The sum of some probabilities, if all are positive and their states ascend strictly; otherwise NaN. */
    private static double sumIfTidy(int[] next, double[] probability, int from, int to) {
        double sum = 0;
        int last = -1;
        for (int k = from; k < to; k++) {
            if (!(probability[k] > 0) || next[k] <= last) {
                return Double.NaN;
            }
            sum += probability[k];
            last = next[k];
        }
        return sum;
    }

    /** Adds a reward to the open choice, whatever its outcome. Returns false once the choice has been removed. */
    public boolean reward(double amount) {
        if (isFinite(amount)) {
            reward.add(amount);
        }
        return !removed;
    }

    /** Adds an outcome, whose probability is not rounded, to the open choice. */
    public void outcome(int next, double probability, double amount) {
        outcome(next, probability, amount, EXACT);
    }

    /** The same, for a probability that was written with so many decimal places. */
    public void outcome(int next, double probability, double amount, int writtenPlaces) {
        outcome(next, probability, amount, /* terminal= */ false, writtenPlaces);
    }

    /** Adds an outcome to the open choice. The parameters are those of {@link TransitionSink#add}. */
    public void outcome(int next, double probability, double amount, boolean terminal, int writtenPlaces) {
        outcomes++;
        if (probability >= 0) {
            sums.add(probability, writtenPlaces);
        }
        if (!(probability >= MIN_PROBABILITY && probability < Double.POSITIVE_INFINITY)) {
            rejectProbability(probability);
        } else if (isFinite(amount) && probability > 0) {
            total += probability;
            positiveOutcomes++;
            reward.add(probability, amount);
            int column = terminal ? Endings.code(next) : next;
            payouts.add(column, probability, amount);
            hasEndings |= terminal;
            rows.add(column, probability);
        }
    }

    /** A row of NaN is one fault, however long. */
    private void rejectProbability(double probability) {
        if (!Double.isNaN(probability)) {
            reject("the probability is " + probability + "; it must be a number from 0 to 1");
        } else if (!faulty) {
            reject("the probability is NaN; it must be a number from 0 to 1. " + howToRemove());
        }
    }

    private String howToRemove() {
        return "If the action is not available, give it a " + (costs ? "cost of inf" : "reward of -inf");
    }

    /** Adds a run of outcomes, with no rewards of their own, whose probabilities were stored as {@link #EXACT}, {@link #SINGLE} or {@link #HALF}. */
    public void outcomes(int[] next, double[] probability, int from, int to, int type) {
        double sum = 0;
        int k = from;
        for (; k < to && probability[k] > 0 && probability[k] <= 1; k++) {
            sum += probability[k];
        }
        if (k > from) {
            rows.add(next, probability, from, k - from);
            reward.add(sum, 0);
            outcomes += k - from;
            positiveOutcomes += k - from;
            sums.addBinary(k - from, type);
            total += sum;
        }
        for (; k < to; k++) {
            if (probability[k] == 0) {
                outcomes++;
            } else {
                outcome(next[k], probability[k], 0, type);
            }
        }
    }

    /** Adds an outcome to the open choice, or to a new one if the state or the action differs. */
    @Override
    public void add(
            int ofState,
            int ofAction,
            int next,
            double probability,
            double amount,
            boolean terminal,
            int writtenPlaces,
            int lineNumber) {
        line = lineNumber;
        if (!isOpen(ofState, ofAction)) {
            choice(ofState, ofAction);
        }
        outcome(next, probability, amount, terminal, writtenPlaces);
    }

    /** Whether the open choice is this one. */
    public boolean isOpen(int ofState, int ofAction) {
        return ofState == state && ofAction == action;
    }

    /** Notes a fault of the open choice. */
    public void reject(String problem) {
        reject(line, () -> problem);
    }

    /** Declares that a state has no actions. */
    public void terminal(int ofState) {
        checks.declared.set(ofState);
    }

    /** Says that a transition of another part of the model enters a state, and does not end the process. */
    public void entered(int next, S from, A by) {
        checks.entered.putIfAbsent(next, new StateChecks.Entrance(from, by));
    }

    /** The numbers of the states that carry a label, for the caller to fill. */
    public BitSet label(String name) {
        return checks.labels.computeIfAbsent(name, _ -> new BitSet());
    }

    /**
     * Finishes the model. The builder cannot be used again.
     *
     * @throws Faults.Found if the model is not valid
     */
    public IndexedMdp<S, A> build(Exits exits) {
        return build(exits, false);
    }

    /** As {@link #build}, but numbers the states anew: in the order of their first choices, and then the rest. */
    public IndexedMdp<S, A> buildInOrderOfChoices(Exits exits) {
        return build(exits, true);
    }

    private IndexedMdp<S, A> build(Exits exits, boolean renumber) {
        close();
        sums.finish(faults);
        checks.checkCount(countIsTrusted ? Integer.MAX_VALUE : allOutcomes);
        BitSet cut = checks.resolve(exits);
        if (renumber) {
            int[] numbers = checks.renumber(pairs, cut);
            rows.renumber(column -> Endings.renumbered(column, numbers));
            payouts.renumber(numbers);
        }
        for (int pair = 0; !cut.isEmpty() && pair < pairs.count; pair++) {
            pairs.state[pair] = cut.get(pairs.state[pair]) ? -1 : pairs.state[pair];
        }
        Rows built = rows.build();
        int[] entered = numberEndings(built);
        try (WorkerPool pool = WorkerPool.onAllCores()) {
            Choices choices = choices(built, states.size() + entered.length, pool);
            PairTable<A> stored =
                    new PairTable<>(actions, pairs.action, choices, entered, payouts, pairs.plain, /* window= */ null);
            checks.check(stored, exits.infer(), pool);
            faults.throwIfAny();
            return new IndexedMdp<>(checks.states(), new PairStorage<>(stored), checks.labels, costs);
        }
    }

    /** A builder for some choices of this model, which throws at its first fault, and admits no doubtful sum. */
    IndexedBuilder<S, A> part(PairsBuilder itsPairs, RowsBuilder itsRows) {
        IndexedBuilder<S, A> part = new IndexedBuilder<>(states, actions, new Faults(1));
        part.costs = costs;
        part.pairs = itsPairs;
        part.rows = itsRows;
        part.forgetPayouts();
        return part;
    }

    /** Takes on what some {@linkplain #part parts} have built together. */
    void adopt(List<IndexedBuilder<?, ?>> parts, PairsBuilder allPairs, RowsBuilder allRows) {
        pairs = allPairs;
        rows = allRows;
        for (IndexedBuilder<?, ?> part : parts) {
            mostOutcomes = Math.max(mostOutcomes, part.mostOutcomes);
            allOutcomes += part.allOutcomes;
            checks.lostAction.or(part.checks.lostAction);
        }
    }

    /** Says that the rewards of single outcomes are not known, or of no use, as for a part of a model. */
    public void forgetPayouts() {
        payouts.forget();
    }

    /** Finishes the states from one number up to another, which alone were given choices. Any may be terminal. */
    PairTable<A> buildPart(int from, int to) {
        close();
        for (int pair = 0; pair < pairs.count; pair++) {
            pairs.state[pair] -= from;
        }
        Rows built = rows.build();
        int[] entered = numberEndings(built);
        Choices own = choices(built, to - from, WorkerPool.SERIAL);
        PairTable<A> block = PairTable.ofBlock(actions, pairs.action, Window.around(own, from, states.size(), entered));
        checks.check(block, /* inferExits= */ true, WorkerPool.SERIAL);
        faults.throwIfAny();
        return block;
    }

    /** About the memory that it has taken. */
    long bytes() {
        return rows.bytes() + 20L * pairs.state.length;
    }

    private Choices choices(Rows built, int count, WorkerPool pool) {
        int[] firstPair = pairs.sort(count, pool);
        double rounding = (2.0 * mostOutcomes + 8) * Choices.ROUNDOFF;
        return new Choices(firstPair, pairs.row, pairs.reward, pairs.error, built, rounding);
    }

    private int[] numberEndings(Rows built) {
        return hasEndings ? Endings.number(built, states.size()) : new int[0];
    }

    private boolean isFinite(double amount) {
        if (Double.isFinite(amount)) {
            return true;
        }
        if (amount == (costs ? Double.POSITIVE_INFINITY : Double.NEGATIVE_INFINITY)) {
            removed = true;
        } else {
            reject("the " + (costs ? "cost" : "reward") + " is " + amount + "; it must be a finite number, or "
                    + (costs ? "inf" : "-inf") + " to remove the action");
        }
        return false;
    }

    /** Closes the open choice, if there is one. */
    void close() {
        if (state >= 0) {
            closeOpen();
        }
    }

    private void closeOpen() {
        allOutcomes += outcomes + 1;
        double net = reward.sum(total, positiveOutcomes);
        if (!removed && !faulty) {
            check(net);
        }
        if (removed || faulty) {
            (faulty ? checks.faulty : checks.lostAction).set(state);
            rows.discard();
        } else {
            keep(net);
        }
        state = -1;
    }

    private void check(double net) {
        if (total == 0) {
            reject(firstLine, () -> "the probabilities sum to 0, not 1; add the outcomes. " + howToRemove());
        } else if (!(Math.abs(total - 1) <= SumRule.TOLERANCE + SumRule.MARGIN)
                && !sums.admits(total, () -> describe(firstLine))) {
            reject(firstLine, () -> sums.problem(total));
        } else if (!Double.isFinite(net)) {
            reject(firstLine, () -> "the rewards add up to more than a double holds; use a larger unit");
        }
    }

    private void keep(double net) {
        mostOutcomes = Math.max(mostOutcomes, outcomes + reward.extraTerms());
        if (!isOne(total, outcomes)) {
            rows.divide(total);
        }
        addPair(state, action, rows.finishShared(), net);
        pairs.qualifyLast(reward);
        if (reward.varies()) {
            payouts.keep(state, action, positiveOutcomes, total, reward.certain());
        }
    }

    private void addPair(int ofState, int ofAction, int row, double net) {
        pairs.add(ofState, ofAction, row, net);
        if (pairs.count % PAIRS_BETWEEN_FORECASTS == 0) {
            forecast();
        }
    }

    /** Whether the rounding of so many terms explains all that a sum misses of 1. */
    private static boolean isOne(double sum, int terms) {
        return Math.abs(sum - 1) <= terms * Choices.ROUNDOFF;
    }

    private void reject(int where, Supplier<String> problem) {
        faulty = true;
        faults.add(() -> describe(where) + ": " + problem.get());
    }

    private String describe(int where) {
        return (where > 0 ? unit + " " + where + ", " : "") + "state '" + states.get(state) + "', action '"
                + actions.get(action) + "'";
    }
}
