package dev.howard.io.checker;

import dev.howard.io.base.Input;
import dev.howard.io.base.Numerals;
import dev.howard.io.base.TextIndex;
import dev.howard.io.data.Model;
import dev.howard.io.data.ReadOptions;
import dev.howard.model.Faults;
import dev.howard.model.IndexedBuilder;
import dev.howard.model.ModelException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Locale;

/** What the readers of model checkers' files share: numbered states, optional action names, and reward structures. */
final class Assembly {
    final IndexedBuilder<String, String> builder;
    private final TextIndex actions = new TextIndex();
    private final BitSet taken = new BitSet();
    private final List<Integer> takenHere = new ArrayList<>();
    private final ReadOptions options;

    /** Refuses at once a count of states that the file is too small to hold. */
    Assembly(long states, Path file, ReadOptions options) throws IOException {
        if (states >= Integer.MAX_VALUE || states > Input.mostBytes(Files.size(file))) {
            throw new ModelException(
                    "the header claims " + states + " states, more than the file can hold or howard can store");
        }
        this.options = options;
        builder = new IndexedBuilder<>(Numerals.names(() -> (int) states), actions.list(), new Faults());
        builder.costs(options.costs());
    }

    /** Opens a state's choice with a number. One without a name goes by that number, and a repeated name gets it added. */
    void choice(int state, int index, String name) {
        if (index == 0) {
            takenHere.forEach(taken::clear);
            takenHere.clear();
        }
        int action = actions.add(name.isEmpty() ? Integer.toString(index) : name);
        while (taken.get(action)) {
            action = actions.add(actions.get(action) + "#" + index);
        }
        taken.set(action);
        takenHere.add(action);
        builder.choice(state, action);
    }

    /** A state without choices is a deadlock, which earns nothing more. */
    Model finish() {
        return Model.of(builder.build(options.exits().inferring()), options.costs());
    }

    /** The place of the reward structure to use, or -1 for none. */
    static int chooseRewards(List<String> names, ReadOptions options) {
        if (options.rewards().isEmpty() && (names.size() <= 1 || !options.rewardsNeeded())) {
            return names.size() == 1 ? 0 : -1;
        }
        String wanted = options.rewards().orElse("");
        int index = !wanted.isEmpty() && names.contains(wanted) ? names.indexOf(wanted) : Numerals.index(wanted) - 1;
        if (index < 0 || index >= names.size()) {
            throw new ModelException(
                    "its reward structures are " + names + "; choose one with --rewards NAME, or by its number from 1");
        }
        return index;
    }

    /** Refuses by name what howard does not solve. */
    static void requireSolvable(String kind) {
        String type = kind.toUpperCase(Locale.ROOT);
        if (!type.equals("MDP") && !type.equals("DTMC")) {
            throw new ModelException("the model is of type " + Numerals.quote(kind)
                    + switch (type) {
                        case "CTMC", "MA", "MARKOV AUTOMATON", "CTMDP" -> ", in continuous time";
                        case "IMDP", "IDTMC", "IPOMDP" -> ", with intervals";
                        case "POMDP" -> ", partially observable";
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
