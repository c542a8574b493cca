package dev.howard.io.checker;

import dev.howard.io.base.Input;
import dev.howard.io.base.Lines;
import dev.howard.io.base.Numerals;
import dev.howard.io.base.Output;
import dev.howard.io.data.Model;
import dev.howard.io.data.ReadOptions;
import dev.howard.io.data.Variables;
import dev.howard.model.IndexedBuilder;
import dev.howard.model.Mdp;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads PRISM's explicit files: the transitions, and the labels, states and rewards beside them. */
public final class PrismReader {
    private static final Pattern KIND = Pattern.compile("# Transitions \\((.*)\\)");
    private static final Pattern STRUCTURE = Pattern.compile("# Reward structure:? *\"(.*)\"");

    private final Path file;
    private final ReadOptions options;
    private final Map<Integer, Double> stateRewards = new HashMap<>();
    private int states;
    private boolean chain;

    private PrismReader(Path file, ReadOptions options) {
        this.file = file;
        this.options = options;
    }

    public static Model read(Path file, ReadOptions options) throws IOException {
        try (Lines lines = new Lines(file, options.encoding())) {
            return new PrismReader(file, options).read(lines);
        }
    }

    /** The file with the same base name and another ending, packed or not. */
    static Optional<Path> sibling(Path file, String ending) {
        return Stream.of("", ".gz", ".xz")
                .map(packing -> named(file, ending + packing))
                .filter(Files::exists)
                .findFirst();
    }

    static Path named(Path file, String ending) {
        return file.resolveSibling(
                String.valueOf(file.getFileName()).replaceFirst("(?i)\\.tra(\\.gz|\\.xz)?$", "") + ending);
    }

    private Model read(Lines lines) throws IOException {
        while (lines.next() && lines.peek() == '#') {
            Matcher kind = KIND.matcher(lines.rest());
            if (kind.matches()) {
                Assembly.requireSolvable(kind.group(1));
            }
        }
        states = lines.index("number of states", Integer.MAX_VALUE);
        int choices = lines.index("number of choices", Integer.MAX_VALUE);
        chain = lines.peek() == 0;
        int transitions = chain ? choices : lines.index("number of transitions", Integer.MAX_VALUE);
        Assembly.requireSolvable(lines.peek() == 0 ? "MDP" : "POMDP");
        Assembly assembly = new Assembly(states, file, options);
        assembly.builder.expect(chain ? states : choices, transitions);
        Optional<String> structure = chooseStructure();
        readSibling(structure.map(number -> number + ".srew"), this::readStateRewards);
        Optional<Path> earned = structure.flatMap(number -> sibling(file, number + ".trew"));
        try (TransitionRewards rewards = new TransitionRewards(earned)) {
            int found = readTransitions(lines, assembly, rewards, transitions);
            Assembly.requireCount("choices", chain ? found : choices, found);
            rewards.finish();
        }
        readSibling(Optional.of(".lab"), labels -> readLabels(labels, assembly.builder));
        Model model = assembly.finish();
        List<String> names = new ArrayList<>();
        List<String> values = new ArrayList<>();
        readSibling(Optional.of(".sta"), table -> readVariables(table, names, values));
        return names.isEmpty()
                ? model
                : model.with(
                        new Variables(names, state -> List.of(values.get(state).split(",", -1))));
    }

    private int readTransitions(Lines lines, Assembly assembly, TransitionRewards rewards, int claimed)
            throws IOException {
        int state = -1;
        int index = -1;
        int choices = 0;
        long found = 0;
        while (lines.next("#")) {
            if (lines.peek() == '-') {
                IntStream.range(0, chain ? 1 : 2).forEach(dash -> lines.word());
                assembly.builder.label(Mdp.START).set(lines.index("initial state", states));
                continue;
            }
            int from = lines.index("state", states);
            int choice = chain ? 0 : lines.index("choice", Integer.MAX_VALUE);
            int next = lines.index("next state", states);
            double probability = lines.real();
            lines.require(
                    !chain || probability <= 1.02, "this is a rate; howard does not solve models in continuous time");
            assembly.builder.at(lines.number());
            if (from != state || choice != index) {
                lines.require(
                        from == state ? choice == index + 1 : from > state && choice == 0,
                        "lines must ascend by state, and then by choice from 0");
                state = from;
                index = choice;
                choices++;
                assembly.choice(state, index, chain ? "" : lines.rest());
                assembly.builder.reward(stateRewards.getOrDefault(state, 0.0));
                rewards.moveTo(state, index);
            }
            assembly.builder.outcome(next, probability, rewards.of(next), false, lines.places());
            found++;
        }
        Assembly.requireCount("transitions", claimed, found);
        return choices;
    }

    /** What follows the base name in the chosen structure's files: nothing, or its number. */
    private Optional<String> chooseStructure() {
        List<String> numbers = new ArrayList<>();
        List<String> names = new ArrayList<>();
        for (int k = 0; k <= 1 || numbers.contains(Integer.toString(k - 1)); k++) {
            String number = k == 0 ? "" : Integer.toString(k);
            Optional<Path> found = sibling(file, number + ".srew").or(() -> sibling(file, number + ".trew"));
            // Numbered files beside numbered transitions belong to another model.
            if (found.isPresent() && (k == 0 || sibling(file, number + ".tra").isEmpty())) {
                numbers.add(number);
                within(found.get(), lines -> {
                    Matcher name = STRUCTURE.matcher(lines.next() ? lines.rest() : "");
                    names.add(name.matches() ? name.group(1) : "");
                });
            }
        }
        int chosen = Assembly.chooseRewards(names, options);
        return chosen < 0 ? Optional.empty() : Optional.of(numbers.get(chosen));
    }

    private void readStateRewards(Lines lines) throws IOException {
        lines.next("#");
        Assembly.requireCount("states", lines.index("number of states", Integer.MAX_VALUE), states);
        int entries = lines.index("number of entries", Integer.MAX_VALUE);
        while (lines.next("#")) {
            lines.require(
                    stateRewards.put(lines.index("state", states), lines.real()) == null,
                    "this state has a reward already");
        }
        Assembly.requireCount("entries", entries, stateRewards.size());
    }

    private void readLabels(Lines lines, IndexedBuilder<String, String> builder) throws IOException {
        List<BitSet> labels = new ArrayList<>();
        lines.next("#");
        for (Matcher declared = Pattern.compile("(?<!\\d)(\\d++)=\"([^\"]*+)\"").matcher(lines.rest());
                declared.find(); ) {
            lines.require(Numerals.index(declared.group(1)) == labels.size(), "labels must be numbered from 0");
            labels.add(builder.label(declared.group(2)));
        }
        while (lines.next("#")) {
            int state = lines.index("state", states);
            lines.require(lines.colon(), "a colon must follow the state");
            while (lines.peek() != 0) {
                labels.get(lines.index("label", labels.size())).set(state);
            }
        }
    }

    private void readVariables(Lines lines, List<String> names, List<String> values) throws IOException {
        lines.require(lines.next("#") && lines.peek() == '(', "the variables must be listed in brackets");
        names.addAll(List.of(lines.enclosed(')').split(",", -1)));
        lines.require(Set.copyOf(names).size() == names.size(), "a variable is listed twice");
        while (lines.next("#")) {
            lines.require(
                    lines.index("state", states) == values.size() && lines.colon() && lines.peek() == '(',
                    "the states must count up from 0, as in 0:(1,true)");
            String parts = lines.enclosed(')');
            lines.require(parts.split(",", -1).length == names.size(), "each variable needs one value");
            values.add(parts);
        }
        Assembly.requireCount("states", states, values.size());
    }

    private void readSibling(Optional<String> ending, Output.Writing<Lines> reading) {
        ending.flatMap(given -> sibling(file, given)).ifPresent(path -> within(path, reading));
    }

    private void within(Path path, Output.Writing<Lines> reading) {
        Input.from(path, () -> {
            try (Lines lines = new Lines(path, options.encoding())) {
                reading.to(lines);
                return path;
            }
        });
    }

    /** The rewards of transitions, read in step with the transitions themselves. */
    private final class TransitionRewards implements Closeable {
        private final Path path;
        private final @Nullable Lines lines;
        private Map<Integer, Double> byNext = Map.of();
        private int claimed;
        private int found;

        /** The state and the choice of the line that is waiting. */
        private long waiting = Long.MAX_VALUE;

        TransitionRewards(Optional<Path> given) throws IOException {
            path = given.orElse(file);
            Lines opened = given.isPresent() ? new Lines(path, options.encoding()) : null;
            lines = opened;
            if (opened != null) {
                waiting = Input.from(path, () -> {
                    opened.next("#");
                    Assembly.requireCount("states", opened.index("number of states", Integer.MAX_VALUE), states);
                    while (opened.peek() != 0) {
                        claimed = opened.index("count", Integer.MAX_VALUE);
                    }
                    return advance(opened);
                });
            }
        }

        private long advance(Lines from) throws IOException {
            return from.next("#")
                    ? (long) from.index("state", states) << 32 | (chain ? 0 : from.index("choice", Integer.MAX_VALUE))
                    : Long.MAX_VALUE;
        }

        void moveTo(int state, int index) {
            long key = (long) state << 32 | index;
            Lines from = lines;
            byNext = from == null || waiting > key
                    ? Map.of()
                    : Input.from(path, () -> {
                        from.require(waiting == key, "the model has no such choice, or the lines do not ascend");
                        Map<Integer, Double> rewards = new HashMap<>();
                        for (; waiting == key; waiting = advance(from)) {
                            rewards.put(from.index("next state", states), from.real());
                            found++;
                        }
                        return rewards;
                    });
        }

        double of(int next) {
            return byNext.isEmpty() ? 0 : byNext.getOrDefault(next, 0.0);
        }

        void finish() {
            Input.from(path, () -> {
                Assembly.requireCount("entries for the model's choices", claimed, found);
                return found;
            });
        }

        @Override
        public void close() throws IOException {
            if (lines != null) {
                lines.close();
            }
        }
    }
}
