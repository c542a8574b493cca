package dev.howard.io.checker;

import dev.howard.io.base.Lines;
import dev.howard.io.base.Numerals;
import dev.howard.io.data.Model;
import dev.howard.io.data.ReadOptions;
import dev.howard.io.data.Variables;
import dev.howard.model.Mdp;
import dev.howard.model.ModelException;
import dev.howard.store.IndexedBuilder;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Reads explicit files: the transitions, and the labels, states and rewards beside them. PRISM's begin with counts. Storm's
 * begin with the kind of model, and have no counts anywhere.
 */
public final class PrismReader {
    private static final Pattern KIND = Pattern.compile("# Transitions \\((.*)\\)");

    private final Lines lines;
    private final CompanionFiles files;
    private final Head head;
    private final CheckerModelBuilder modelBuilder;
    private final Map<Integer, Double> stateRewards = new HashMap<>();
    private final BitSet initial = new BitSet();

    private enum Tool {
        PRISM,
        STORM
    }

    /** What the top of the transitions says, or what was counted in its place. */
    private record Head(String kind, Tool writer, int states, int choices, int transitions) {
        boolean isStorm() {
            return writer == Tool.STORM;
        }

        boolean isChain() {
            return kind.equals("DTMC");
        }
    }

    private PrismReader(Lines lines, Path file, ReadOptions options) throws IOException {
        this.lines = lines;
        files = new CompanionFiles(file, options.encoding());
        head = readHead(lines, files);
        modelBuilder = new CheckerModelBuilder(head.kind, head.states, file, options);
    }

    public static Model read(Path file, ReadOptions options) throws IOException {
        try (Lines lines = new Lines(file, options.encoding())) {
            return new PrismReader(lines, file, options).read();
        }
    }

    private static Head readHead(Lines lines, CompanionFiles files) throws IOException {
        while (lines.next() && lines.peek() == '#') {
            Matcher kind = KIND.matcher(lines.rest());
            if (kind.matches()) {
                CheckerModelBuilder.requireSolvable(kind.group(1));
            }
        }
        if (Character.isLetter(lines.peek())) {
            CheckerModelBuilder.requireSolvable(lines.rest());
            return count(lines.rest().toUpperCase(Locale.ROOT), files);
        }
        int states = lines.index("number of states", Integer.MAX_VALUE);
        int second = lines.index("number of choices", Integer.MAX_VALUE);
        if (lines.peek() == 0) {
            return new Head("DTMC", Tool.PRISM, states, states, second);
        }
        int transitions = lines.index("number of transitions", Integer.MAX_VALUE);
        return new Head(lines.peek() == 0 ? "MDP" : "POMDP", Tool.PRISM, states, second, transitions);
    }

    /** Storm's states are those up to the highest that a transition mentions. */
    private static Head count(String kind, CompanionFiles files) throws IOException {
        int highest = -1;
        int transitions = 0;
        try (Lines lines = new Lines(files.file(), files.encoding())) {
            for (boolean more = CompanionFiles.skipHint(lines); more; more = lines.next("#")) {
                highest = Math.max(highest, lines.index("state", Integer.MAX_VALUE));
                if (!kind.equals("DTMC")) {
                    lines.word();
                }
                highest = Math.max(highest, lines.index("next state", Integer.MAX_VALUE));
                transitions++;
            }
        }
        return new Head(kind, Tool.STORM, highest + 1, 0, transitions);
    }

    private Model read() throws IOException {
        modelBuilder.builder.expect(head.choices, head.transitions);
        List<CompanionFiles.RewardFiles> structures = new ArrayList<>(files.numberedRewards());
        if (head.isStorm()) {
            structures.addAll(files.namedRewards());
        }
        int chosen = modelBuilder.chooseRewards(
                structures.stream().map(CompanionFiles.RewardFiles::name).toList(), !head.isStorm());
        Optional<CompanionFiles.RewardFiles> structure =
                chosen < 0 ? Optional.empty() : Optional.of(structures.get(chosen));
        files.read(structure.flatMap(CompanionFiles.RewardFiles::byState), this::readStateRewards);
        Path earned =
                structure.flatMap(CompanionFiles.RewardFiles::byTransition).orElse(null);
        try (TransitionRewards rewards = earned == null
                ? null
                : new TransitionRewards(earned, files.encoding(), head.states, head.isChain(), !head.isStorm())) {
            readTransitions(rewards);
        }
        files.read(files.find(".lab"), this::readLabels);
        markStart();
        Model model = modelBuilder.finish();
        List<String> names = new ArrayList<>();
        List<String> values = new ArrayList<>();
        files.read(files.find(".sta"), table -> readVariables(table, names, values));
        return names.isEmpty()
                ? model
                : model.with(
                        new Variables(names, state -> List.of(values.get(state).split(",", -1))));
    }

    private void readTransitions(@Nullable TransitionRewards rewards) throws IOException {
        IndexedBuilder<String, String> builder = modelBuilder.builder;
        boolean chain = head.isChain();
        boolean observed = head.kind.equals("POMDP");
        BitSet acting = new BitSet();
        int state = -1;
        int index = -1;
        int choices = 0;
        long found = 0;
        while (lines.next("#")) {
            if (lines.peek() == '-') {
                IntStream.range(0, chain ? 1 : 2).forEach(dash -> lines.word());
                initial.set(lines.index("initial state", head.states));
                continue;
            }
            lines.require(
                    found > 0 || !lines.rest().matches("\\d+ +[^ ]+:\\d.*"),
                    "this is the form with a row for each choice; export it without that option");
            int from = lines.index("state", head.states);
            int choice = chain ? 0 : lines.index("choice", Integer.MAX_VALUE);
            int next = lines.index("next state", head.states);
            if (lines.peek() == '[') {
                modelBuilder.useIntervals();
            }
            Interval interval = modelBuilder.hasIntervals() ? Interval.read(lines) : null;
            double probability = interval == null ? lines.real() : interval.low();
            lines.require(!chain || probability <= 1.02, "this is a rate; " + CheckerModelBuilder.RATES_ELSEWHERE);
            builder.at(lines.number());
            if (from != state || choice != index) {
                lines.require(
                        from == state ? choice == index + 1 : from > state && choice == 0,
                        "lines must ascend by state, and then by choice from 0");
                state = from;
                index = choice;
                choices++;
                acting.set(state);
                if (observed) {
                    lines.word();
                }
                modelBuilder.choice(state, index, chain ? "" : lines.rest());
                modelBuilder.reward(stateRewards.getOrDefault(state, 0.0));
                if (rewards != null) {
                    rewards.moveTo(state, index);
                }
            }
            double reward = rewards == null ? 0 : rewards.of(next, chain ? lines.rest() : "");
            if (interval == null) {
                builder.outcome(next, probability, reward, lines.places());
            } else {
                modelBuilder.outcome(next, interval, reward, lines.number());
            }
            found++;
        }
        CheckerModelBuilder.requireCount("transitions", head.transitions, found);
        CheckerModelBuilder.requireCount("choices", chain || head.isStorm() ? choices : head.choices, choices);
        if (rewards != null) {
            rewards.finish();
        }
        stateRewards.forEach((other, reward) -> modelBuilder.deadlock(other, acting.get(other) ? 0 : reward));
    }

    private void readStateRewards(Lines file) throws IOException {
        int entries = -1;
        if (!head.isStorm()) {
            file.next("#");
            CheckerModelBuilder.requireCount("states", file.index("number of states", Integer.MAX_VALUE), head.states);
            entries = file.index("number of entries", Integer.MAX_VALUE);
        }
        for (boolean more = head.isStorm() ? CompanionFiles.skipHint(file) : file.next("#");
                more;
                more = file.next("#")) {
            file.require(
                    stateRewards.put(file.index("state", head.states), file.real()) == null,
                    "this state has a reward already");
            file.require(file.peek() == 0, "a line has a state and its reward, and no more");
        }
        CheckerModelBuilder.requireCount(
                "entries", head.isStorm() ? stateRewards.size() : entries, stateRewards.size());
    }

    private void readLabels(Lines file) throws IOException {
        while (file.next() && file.peek() == '#') {
            if (file.word().equals("#DECLARATION")) {
                readStormLabels(file);
                return;
            }
        }
        List<BitSet> labels = new ArrayList<>();
        for (Matcher declared = Pattern.compile("(?<!\\d)(\\d++)=\"([^\"]*+)\"").matcher(file.rest());
                declared.find(); ) {
            file.require(Numerals.index(declared.group(1)) == labels.size(), "labels must be numbered from 0");
            labels.add(modelBuilder.builder.label(declared.group(2)));
        }
        while (file.next("#")) {
            int state = file.index("state", head.states);
            file.require(file.colon(), "a colon must follow the state");
            while (file.peek() != 0) {
                labels.get(file.index("label", labels.size())).set(state);
            }
        }
    }

    private void readStormLabels(Lines file) throws IOException {
        Map<String, BitSet> labels = new HashMap<>();
        for (String name = ""; !name.equals("#END"); name = file.until(' ')) {
            if (!name.isEmpty()) {
                labels.put(name, modelBuilder.builder.label(name));
            }
            file.require(file.peek() != 0 || file.next(), "#END must follow the names of the labels");
        }
        while (file.next("#")) {
            int state = file.index("state", head.states);
            while (file.peek() != 0) {
                String name = file.until(' ');
                BitSet label = labels.get(name);
                if (label == null) {
                    throw file.fault("the label " + Numerals.quote(name) + " was not declared");
                }
                label.set(state);
            }
        }
    }

    /** PRISM starts where the transitions or the labels say, or else in state 0. */
    private void markStart() {
        BitSet labelled = modelBuilder.builder.label(Mdp.START);
        if (!labelled.isEmpty() && !initial.isEmpty() && !labelled.equals(initial)) {
            throw new ModelException("its initial states are not those of the label init; export all files again");
        }
        labelled.or(initial);
        if (labelled.isEmpty() && !head.isStorm()) {
            labelled.set(0);
        }
    }

    private void readVariables(Lines file, List<String> names, List<String> values) throws IOException {
        file.require(file.next("#") && file.peek() == '(', "the variables must be listed in brackets");
        names.addAll(List.of(file.enclosed(')').split(",", -1)));
        file.require(Set.copyOf(names).size() == names.size(), "a variable is listed twice");
        while (file.next("#")) {
            file.require(
                    file.index("state", head.states) == values.size() && file.colon() && file.peek() == '(',
                    "the states must count up from 0, as in 0:(1,true)");
            String parts = file.enclosed(')');
            file.require(parts.split(",", -1).length == names.size(), "each variable needs one value");
            values.add(parts);
        }
        CheckerModelBuilder.requireCount("states", head.states, values.size());
    }
}
