package dev.howard.io.checker;

import static dev.howard.model.ModelException.require;

import dev.howard.io.base.Input;
import dev.howard.io.base.Numerals;
import dev.howard.io.base.Pomdps;
import dev.howard.io.base.RoundedSums;
import dev.howard.io.base.TextIndex;
import dev.howard.io.data.Model;
import dev.howard.io.data.ReadOptions;
import dev.howard.model.Exits;
import dev.howard.model.Faults;
import dev.howard.model.Form;
import dev.howard.model.ModelException;
import dev.howard.store.BranchBuffer;
import dev.howard.store.IndexedBuilder;
import dev.howard.store.TransitionSink;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** What the readers of model checkers' files share: numbered states, optional action names, and reward structures. */
final class CheckerModelBuilder {
    static final String RATES_ELSEWHERE = "howard does not read continuous time from this format."
            + " Give it a CTMC's source (.sm), or a table with a column rate";

    final IndexedBuilder<String, String> builder;
    private final TextIndex actions = new TextIndex();

    private final ReadOptions options;
    private final List<String> notes = new ArrayList<>();
    private Model.Rewards rewards = Model.Rewards.NONE;
    private final List<String> stateNames;

    /** Null unless the model has intervals. */
    private @Nullable BranchBuffer intervals;

    // The open choice, and what it earns whatever the outcome.
    private int openState = -1;
    private int openAction;
    private double certain;

    // The count of the states that have had choices, and by action that count when it was last taken.
    private int turn = 1;
    private int[] takenInTurn = {};

    /** Refuses at once a count of states that the file is too small to hold. */
    CheckerModelBuilder(String kind, long states, Path file, ReadOptions options) throws IOException {
        requireSolvable(kind);
        notes.addAll(Pomdps.admit(kind.equalsIgnoreCase("POMDP"), options.fullyObserved()));
        if (states >= Integer.MAX_VALUE || states > Input.mostBytes(Files.size(file))) {
            throw new ModelException(
                    "the header claims " + states + " states, more than the file can hold or howard can store");
        }
        this.options = options;
        stateNames = Numerals.names(() -> (int) states);
        builder = new IndexedBuilder<>(stateNames, actions.list(), new Faults());
        builder.costs(options.costs());
        builder.sums(new RoundedSums(options.normalize()));
    }

    /** Opens a state's choice with a number. */
    void choice(int state, int index, String name) {
        choice(state, action(index, name));
    }

    void choice(int state, int action) {
        openState = state;
        openAction = action;
        certain = 0;
        if (intervals == null) {
            builder.choice(state, action);
        }
    }

    /** Adds a reward to the open choice, whatever its outcome. */
    void reward(double amount) {
        certain += amount;
        if (intervals == null) {
            builder.reward(amount);
        }
    }

    /** Says that the probabilities are intervals, before the first choice. */
    void useIntervals() {
        require(
                intervals != null || openState < 0,
                "some probabilities are intervals, and the first is not; write a number p as [p,p]");
        require(!options.normalize(), "intervals have no sum to scale; leave --normalize out");
        intervals = intervals != null ? intervals : new BranchBuffer(Form.INTERVALS);
    }

    boolean hasIntervals() {
        return intervals != null;
    }

    /** Adds an outcome to the open choice of a model with intervals. */
    void outcome(int next, Interval chance, double reward, int line) {
        Objects.requireNonNull(intervals)
                .at(BranchBuffer.EVERY_STEP, chance.high())
                .add(
                        openState,
                        openAction,
                        next,
                        chance.low(),
                        certain + reward,
                        /* terminal= */ false,
                        TransitionSink.EXACT,
                        line);
    }

    /** The action of a state's next choice. One without a name goes by its number, and a repeated name gets that added. */
    int action(int index, String name) {
        turn += index == 0 ? 1 : 0;
        int action = name.isEmpty() && TextIndex.isKey(index)
                ? actions.addKey(index)
                : actions.add(name.isEmpty() ? Integer.toString(index) : name);
        while (action < takenInTurn.length && takenInTurn[action] == turn) {
            action = actions.add(actions.get(action) + "#" + index);
        }
        takenInTurn = action < takenInTurn.length ? takenInTurn : Arrays.copyOf(takenInTurn, 2 * action + 2);
        takenInTurn[action] = turn;
        return action;
    }

    /** A state without choices is a deadlock. It stays where it is for ever, which matters only if it has a reward. */
    void deadlock(int state, double reward) {
        if (reward != 0) {
            choice(state, 0, "");
            if (intervals == null) {
                builder.outcome(state, 1, reward);
            } else {
                outcome(state, new Interval(1, 1), reward, 0);
            }
        }
    }

    Model finish() {
        if (!rewards.read() && wantsRewards()) {
            throw new ModelException(
                    "the model has no rewards; export it with a reward structure, or ask for --criterion reach");
        }
        Exits exits = options.exits().inferring();
        return Model.of(
                        intervals == null
                                ? builder.build(exits)
                                : intervals.build(stateNames, () -> builder, exits, /* renumber= */ false),
                        options.costs())
                .with(rewards)
                .noting(notes)
                .noting(builder.sums().notes());
    }

    /**
     * The place of the reward structure to use, or -1 for none.
     *
     * @param names empty for a structure that has none
     * @param declared whether they are known to be in the order of the model's source, so that numbers mean the same in
     *     every format
     */
    int chooseRewards(List<String> names, boolean declared) {
        List<String> titles = IntStream.range(0, names.size())
                .mapToObj(k -> names.get(k).isEmpty() ? k + 1 + " (no name)" : names.get(k))
                .toList();
        int chosen = options.rewards().isPresent()
                ? find(options.rewards().get(), names, declared)
                : names.size() == 1 ? 0 : -1;
        if (chosen < 0 && !names.isEmpty() && wantsRewards()) {
            throw new ModelException("its reward structures are " + titles + "; choose one with --rewards NAME"
                    + (declared
                            ? ", or by its number from 1"
                            : ". This file may not keep their order, so only one without a name goes by its number"));
        }
        if (chosen >= 0
                && names.size() > 1
                && !names.get(chosen).equals(options.rewards().orElse(""))) {
            notes.add("the rewards are those of the structure " + titles.get(chosen));
        }
        rewards = new Model.Rewards(chosen >= 0, titles);
        return chosen;
    }

    private boolean wantsRewards() {
        return options.rewardsNeeded() || options.rewards().isPresent();
    }

    private static int find(String wanted, List<String> names, boolean declared) {
        if (!wanted.isEmpty() && names.contains(wanted)) {
            return names.indexOf(wanted);
        }
        int place = Numerals.index(wanted) - 1;
        return place >= 0
                        && place < names.size()
                        && (declared || names.size() == 1 || names.get(place).isEmpty())
                ? place
                : -1;
    }

    /** Refuses by name what howard does not solve. */
    static void requireSolvable(String kind) {
        String type = kind.toUpperCase(Locale.ROOT);
        if (!List.of("MDP", "DTMC", "POMDP", "IMDP", "IDTMC").contains(type)) {
            throw new ModelException("the model is of type " + Numerals.quote(kind)
                    + switch (type) {
                        case "CTMC", "MA", "MARKOV AUTOMATON", "CTMDP" -> "; " + RATES_ELSEWHERE;
                        case "IPOMDP" -> ", with intervals and observations, which howard does not solve";
                        default -> ", which howard does not solve";
                    });
        }
    }

    static void requireCount(String what, long claimed, long found) {
        if (claimed != found) {
            throw new ModelException("the header claims " + claimed + " " + what + ", but there are " + found
                    + "; the file is cut short or damaged, so export it again");
        }
    }
}
