package dev.howard.io.checker;

import dev.howard.io.base.Binary;
import dev.howard.io.data.Model;
import dev.howard.io.data.ReadOptions;
import dev.howard.io.json.Json;
import dev.howard.model.Mdp;
import dev.howard.model.ModelException;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Reads the Unified Markov Binary format, version 1. */
public final class UmbReader {
    private static final int MAX_INDEX_BYTES = 1 << 20;

    private final UmbArchive archive;
    private final Object index;
    private final long states;
    private final long choices;
    private final long branches;

    private UmbReader(UmbArchive archive) throws IOException {
        this.archive = archive;
        long size = archive.size("index.json")
                .orElseThrow(() -> new ModelException("this is no UMB archive: it has no index.json"));
        require(size <= MAX_INDEX_BYTES, "index.json is over 1 MB long");
        index = Json.tree(new ByteArrayInputStream(archive.bytes("index.json")));

        states = count("#states");
        choices = count("#choices");
        branches = count("#branches");
    }

    public static Model read(Path file, ReadOptions options) throws IOException {
        try (UmbArchive archive = new UmbArchive(file)) {
            archive.index();
            return new UmbReader(archive).assemble(file, options);
        }
    }

    private Model assemble(Path file, ReadOptions options) throws IOException {
        require(at("format-version").equals(1), "howard reads version 1 of UMB only");
        String kind = !at("transition-system", "time").equals("discrete")
                ? "CTMC"
                : count("#players") > 1 ? "game" : count("#observations") > 0 ? "POMDP" : "MDP";
        CheckerModelBuilder modelBuilder = new CheckerModelBuilder(kind, states, file, options);
        List<String> ids = keys("rewards");
        int chosen = modelBuilder.chooseRewards(
                ids.stream().map(id -> alias("rewards", id)).toList(),
                at("file-data", "tool").equals("PRISM"));
        readChoices(modelBuilder, chosen < 0 ? null : ids.get(chosen));
        readLabel(modelBuilder, Mdp.START, "state-is-initial.bin");
        for (String id : keys("aps")) {
            readLabel(modelBuilder, alias("aps", id), "annotations/aps/" + id + "/states/values.bin");
        }
        Model model = modelBuilder.finish();
        return at("valuations", "states") instanceof Map<?, ?> description
                ? model.with(UmbValuations.read(archive, description, (int) states))
                : model;
    }

    private void readChoices(CheckerModelBuilder modelBuilder, @Nullable String rewards) throws IOException {
        UmbReals probability =
                reals("branch-to-probability.bin", branches, "transition-system", "branch-probability-type");
        if (probability == null) {
            throw new ModelException("the model has no probabilities, or the file is cut short");
        }
        Binary choiceEnds = offsets("state-to-choices.bin", states);
        Binary branchEnds = offsets("choice-to-branches.bin", choices);
        Binary targets = archive.open("branch-to-target.bin", Binary.Kind.UNSIGNED, 8, branches);
        Binary actions = archive.open("actions/choices/values.bin", Binary.Kind.UNSIGNED, 4, choices);
        require(
                rewards == null
                        || at("annotations", "rewards", rewards, "probability-type")
                                .equals(""),
                "howard does not read rewards that are distributions");
        UmbReals byState = rewards(rewards, "states", states);
        UmbReals byChoice = rewards(rewards, "choices", choices);
        UmbReals byBranch = rewards(rewards, "branches", branches);
        List<String> names = actionNames();
        modelBuilder.builder.expect(choices, branches);
        if (probability.intervals()) {
            modelBuilder.useIntervals();
        }
        try (UmbBranches outcomes = new UmbBranches(targets, probability, byBranch, branches, (int) states)) {
            long choice = 0;
            for (int state = 0; state < states; state++) {
                double stateReward = next(byState);
                long first = choice;
                for (long end = end(choiceEnds, choice, choices); choice < end; choice++) {
                    long name = actions == null ? 0 : actions.nextIndex();
                    int action = modelBuilder.action(
                            (int) (choice - first), name < names.size() ? names.get((int) name) : "");
                    outcomes.pass(
                            state,
                            action,
                            stateReward,
                            next(byChoice),
                            end(branchEnds, outcomes.passed(), branches),
                            modelBuilder);
                }
                if (choice == first) {
                    modelBuilder.deadlock(state, stateReward);
                }
            }
            CheckerModelBuilder.requireCount("choices", choices, choice);
            CheckerModelBuilder.requireCount("branches", branches, outcomes.passed());
        }
    }

    private static double next(@Nullable UmbReals values) throws IOException {
        return values == null ? 0 : values.point();
    }

    private static long end(@Nullable Binary offsets, long start, long limit) throws IOException {
        long end = offsets == null ? start + 1 : offsets.nextIndex();
        require(end >= start && end <= limit, "an array of offsets does not ascend to the count in index.json");
        return end;
    }

    private @Nullable Binary offsets(String name, long count) throws IOException {
        Binary offsets = archive.open(name, Binary.Kind.UNSIGNED, 8, count + 1);
        require(offsets == null || offsets.nextIndex() == 0, name + " must start at 0");
        return offsets;
    }

    private @Nullable UmbReals rewards(@Nullable String id, String kind, long count) throws IOException {
        return id == null
                ? null
                : reals(
                        "annotations/rewards/" + id + "/" + kind + "/values.bin",
                        count,
                        "annotations",
                        "rewards",
                        id,
                        "type");
    }

    private @Nullable UmbReals reals(String name, long count, String... typePath) throws IOException {
        Map<?, ?> type = at(typePath) instanceof Map<?, ?> given ? given : Map.of();
        String kind = String.valueOf(type.get("type"));
        int ends = kind.endsWith("-interval") ? 2 : 1;
        Binary numbers = numbers(
                name,
                ends * count,
                kind.replace("-interval", ""),
                type.get("size") instanceof Integer size ? size / ends : null);
        return numbers == null ? null : new UmbReals(numbers, ends == 2);
    }

    private @Nullable Binary numbers(String name, long count, String kind, @Nullable Integer size) throws IOException {
        if (kind.matches("u?int") && Objects.requireNonNullElse(size, 64).equals(64)) {
            return archive.open(name, kind.equals("int") ? Binary.Kind.SIGNED : Binary.Kind.UNSIGNED, 8, count);
        }
        boolean rational = kind.equals("rational");
        int bits = size != null ? size : rational ? 128 : 64;
        require(
                rational ? bits > 0 && bits % 16 == 0 && bits <= 1 << 16 : kind.equals("double") && bits == 64,
                name + " must hold doubles or rationals");
        return archive.open(name, rational ? Binary.Kind.RATIONAL : Binary.Kind.FLOAT, bits / 8, count);
    }

    private List<String> actionNames() throws IOException {
        byte[] text = archive.bytes("actions/choices/strings.bin");
        Binary ends = offsets("actions/choices/string-mapping.bin", count("#choice-actions"));
        List<String> names = new ArrayList<>();
        for (int start = 0; ends != null && names.size() < count("#choice-actions"); ) {
            int end = (int) end(ends, start, text.length);
            names.add(new String(text, start, end - start, StandardCharsets.UTF_8));
            start = end;
        }
        return names;
    }

    private void readLabel(CheckerModelBuilder modelBuilder, String name, String member) throws IOException {
        byte[] bytes = archive.bytes(member);
        require(bytes.length == 0 || 8L * bytes.length >= states, member + " is cut short");
        modelBuilder.builder.label(name).or(BitSet.valueOf(bytes).get(0, (int) states));
    }

    private List<String> keys(String kind) {
        return at("annotations", kind) instanceof Map<?, ?> members
                ? members.keySet().stream().map(String::valueOf).toList()
                : List.of();
    }

    private String alias(String kind, String id) {
        return at("annotations", kind, id, "alias") instanceof String alias && !alias.isEmpty() ? alias : id;
    }

    private long count(String name) {
        long count = at("transition-system", name) instanceof Number number ? (long) number.doubleValue() : 0;
        require(count >= 0 && count < 1L << 40, "index.json has an impossible count");
        return count;
    }

    /** A part of the index, or the empty string. */
    private Object at(String... path) {
        Object value = index;
        for (String name : path) {
            value = value instanceof Map<?, ?> members ? members.get(name) : null;
        }
        return value == null ? "" : value;
    }

    private static void require(boolean condition, String problem) {
        if (!condition) {
            throw new ModelException(problem);
        }
    }
}
