package dev.howard.io.checker;

import dev.howard.io.base.Input;
import dev.howard.io.base.Numerals;
import dev.howard.io.base.Pomdps;
import dev.howard.io.base.RoundedSums;
import dev.howard.io.base.TextIndex;
import dev.howard.io.data.Model;
import dev.howard.io.data.ReadOptions;
import dev.howard.model.Faults;
import dev.howard.model.ModelException;
import dev.howard.store.IndexedBuilder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;

/** What the readers of model checkers' files share: numbered states, optional action names, and reward structures. */
final class CheckerModelBuilder {
    final IndexedBuilder<String, String> builder;
    private final TextIndex actions = new TextIndex();

    private final ReadOptions options;
    private final List<String> notes = new ArrayList<>();
    private Model.Rewards rewards = Model.Rewards.NONE;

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
        builder = new IndexedBuilder<>(Numerals.names(() -> (int) states), actions.list(), new Faults());
        builder.costs(options.costs());
        builder.sums(new RoundedSums(options.normalize()));
    }

    /** Opens a state's choice with a number. */
    void choice(int state, int index, String name) {
        builder.choice(state, action(index, name));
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
            builder.outcome(state, 1, reward);
        }
    }

    Model finish() {
        if (!rewards.read() && wantsRewards()) {
            throw new ModelException(
                    "the model has no rewards; export it with a reward structure, or ask for --criterion reach");
        }
        return Model.of(builder.build(options.exits().inferring()), options.costs())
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
        if (!List.of("MDP", "DTMC", "POMDP").contains(type)) {
            throw new ModelException("the model is of type " + Numerals.quote(kind)
                    + switch (type) {
                        case "CTMC", "MA", "MARKOV AUTOMATON", "CTMDP" -> ", in continuous time";
                        case "IMDP", "IDTMC", "IPOMDP" -> ", with intervals";

                        default -> "";
                    }
                    + "; howard solves MDPs and discrete-time chains only");
        }
    }

    static void requireCount(String what, long claimed, long found) {
        if (claimed != found) {
            throw new ModelException("the header claims " + claimed + " " + what + ", but there are " + found
                    + "; the file is cut short or damaged, so export it again");
        }
    }
}
