package dev.howard.io.checker;

import dev.howard.io.base.AbsorbingForm;
import dev.howard.io.base.LittleEndianWriter;
import dev.howard.io.base.Numerals;
import dev.howard.io.base.Output;
import dev.howard.io.data.Model;
import dev.howard.io.data.Variables;
import dev.howard.io.json.Json;
import dev.howard.model.Mdp;
import dev.howard.model.ModelException;
import dev.howard.store.IndexedMdp;
import java.io.IOException;
import java.io.OutputStream;
import java.io.StringWriter;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.function.IntUnaryOperator;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveOutputStream;

/** Writes a model for a model checker, with its labels and one reward structure. Names become what the format allows. */
public final class CheckerWriter {
    private static final int MAX_NAMES_SHOWN = 5;

    private final Model model;
    private final AbsorbingForm absorbing;
    private final String structure;
    private final List<String> actions;
    private final Map<String, BitSet> labels = new LinkedHashMap<>();
    private final List<String> changes = new ArrayList<>();

    private CheckerWriter(Model model, UnaryOperator<String> action, UnaryOperator<String> label) {
        this.model = model;
        absorbing = new AbsorbingForm(model.mdp());
        structure = model.costs() ? "cost" : "reward";
        actions = new ArrayList<>(rename(model.mdp().actions(), action));
        actions.add("stop");
        Map<String, BitSet> own = absorbing.labels();
        Iterator<String> names = rename(List.copyOf(own.keySet()), label).iterator();
        own.values().forEach(set -> labels.put(names.next(), set));
    }

    /** Writes PRISM's explicit files, and returns what they change. */
    public static List<String> prism(Model model, Path file) {
        CheckerWriter writer = new CheckerWriter(model, Identifiers::of, Identifiers::word);
        writer.prism(file);
        return writer.losses();
    }

    /** Writes DRN, and returns what it changes. */
    public static List<String> drn(Model model, Path file) {
        CheckerWriter writer = new CheckerWriter(model, CheckerWriter::plainAction, CheckerWriter::plainLabel);
        Output.text(file, writer::drn);
        return writer.losses();
    }

    /** Writes UMB, and returns what it changes. */
    public static List<String> umb(Model model, Path file) {
        CheckerWriter writer = new CheckerWriter(model, CheckerWriter::plainAction, CheckerWriter::plainLabel);
        Output.bytes(file, writer::umb);
        return writer.losses();
    }

    /** Whether PRISM's file of states can hold a model's variables: it has whole numbers and booleans only. */
    public static boolean keepsVariables(Model model) {
        Variables variables = model.variables();
        List<String> first = variables.values().apply(0);
        return !variables.names().isEmpty()
                && IntStream.range(0, model.mdp().states().size())
                        .mapToObj(variables.values())
                        .allMatch(values -> IntStream.range(0, values.size())
                                .allMatch(k ->
                                        isBoolean(first.get(k)) ? isBoolean(values.get(k)) : isWhole(values.get(k))));
    }

    private static boolean isBoolean(String value) {
        return value.equals("true") || value.equals("false");
    }

    private static boolean isWhole(String value) {
        return Numerals.index(value.startsWith("-") && !value.equals("-0") ? value.substring(1) : value) >= 0;
    }

    private static String plainAction(String name) {
        return name.replaceAll("[^\\w#-]", "_");
    }

    private static String plainLabel(String name) {
        return name.replaceAll("[\"\\p{Cntrl}]", "_");
    }

    private List<String> rename(List<String> names, UnaryOperator<String> spelling) {
        List<String> renamed = Identifiers.distinct(names, spelling);
        for (int k = 0; k < names.size(); k++) {
            if (!renamed.get(k).equals(names.get(k))) {
                changes.add("'" + names.get(k) + "' is now " + renamed.get(k));
            }
        }
        return renamed;
    }

    private List<String> losses() {
        return changes.isEmpty()
                ? List.of()
                : List.of(changes.stream()
                        .limit(MAX_NAMES_SHOWN)
                        .collect(Collectors.joining(
                                ", ",
                                "this format does not allow every name: ",
                                changes.size() > MAX_NAMES_SHOWN ? ", ..." : "")));
    }

    private int action(AbsorbingForm.Choice choice) {
        return choice.pair() < 0
                ? actions.size() - 1
                : IndexedMdp.of(absorbing.mdp).actionIndexOfPair(choice.pair());
    }

    /** Writes the transitions, and the labels, states and rewards beside them: all of them or none. */
    private void prism(Path file) {
        CompanionFiles companions = new CompanionFiles(file, StandardCharsets.UTF_8);
        for (String ending : List.of(".lab", ".trew", ".srew", ".sta", "1.trew", "1.srew")) {
            companions.find(ending).ifPresent(other -> {
                throw new ModelException(
                        "cannot write " + file + ": " + other + " is in the way; remove it, or choose another name");
            });
        }
        Map<Path, Output.Writing<Path>> files = new LinkedHashMap<>();
        BiConsumer<String, Output.Writing<Writer>> add = (ending, writing) -> {
            Path path = companions.named(ending + (file.toString().endsWith(".gz") ? ".gz" : ""));
            files.put(path, Output.asText(path, writing));
        };
        files.put(file, Output.asText(file, out -> prismRows(out, "# Transitions (MDP)", false)));
        add.accept(".lab", this::prismLabels);
        if (model.rewards().read()) {
            add.accept(
                    ".trew",
                    out -> prismRows(out, "# Reward structure \"" + structure + "\"\n# Transition rewards", true));
        }
        if (keepsVariables(model)) {
            add.accept(".sta", this::prismStates);
        }
        Output.files(files);
    }

    /** The state that is added for terminal transitions differs from the first in a variable of its own. */
    private void prismStates(Writer out) throws IOException {
        int own = absorbing.mdp.states().size();
        List<String> names = new ArrayList<>(rename(model.variables().names(), Identifiers::of));
        String ended = "ended";
        while (names.contains(ended)) {
            ended += "_";
        }
        out.write("# States\n(" + String.join(",", names) + (absorbing.states > own ? "," + ended : "") + ")\n");
        for (int state = 0; state < absorbing.states; state++) {
            out.write(state + ":(" + String.join(",", model.variables().values().apply(state < own ? state : 0))
                    + (absorbing.states > own ? "," + (state == own) : "") + ")\n");
        }
    }

    private void prismRows(Writer out, String title, boolean rewards) throws IOException {
        out.write(title + "\n" + absorbing.states + " " + absorbing.choices + " " + absorbing.transitions + "\n");

        absorbing.forEach(choice -> {
            for (int k = 0; k < choice.next().length; k++) {
                out.write(choice.state() + " " + choice.index() + " " + choice.next()[k] + " "
                        + (rewards
                                ? Numerals.format(choice.reward())
                                : Numerals.format(choice.probability()[k]) + " " + actions.get(action(choice)))
                        + "\n");
            }
        });
    }

    private void prismLabels(Writer out) throws IOException {
        List<String> names = List.copyOf(labels.keySet());
        out.write(IntStream.range(0, names.size())
                .mapToObj(k -> k + "=\"" + names.get(k) + "\"")
                .collect(Collectors.joining(" ", "", "\n")));
        for (int state = 0; state < absorbing.states; state++) {
            String carried =
                    labelsOf(state).map(name -> " " + names.indexOf(name)).collect(Collectors.joining());
            out.write(carried.isEmpty() ? "" : state + ":" + carried + "\n");
        }
    }

    private Stream<String> labelsOf(int state) {
        return labels.entrySet().stream()
                .filter(label -> label.getValue().get(state))
                .map(Map.Entry::getKey);
    }

    private void drn(Writer out) throws IOException {
        boolean earns = model.rewards().read();
        out.write("@type: MDP\n@parameters\n\n@reward_models\n" + (earns ? structure : "") + "\n@nr_states\n"
                + absorbing.states + "\n@nr_choices\n" + absorbing.choices + "\n@model\n");
        absorbing.forEach(choice -> {
            if (choice.index() == 0) {
                out.write("state " + choice.state() + (earns ? " [0]" : "")
                        + labelsOf(choice.state())
                                .map(name -> name.matches("\\w+") ? " " + name : " \"" + name + "\"")
                                .collect(Collectors.joining())
                        + "\n");
            }
            out.write("\taction " + actions.get(action(choice))
                    + (earns ? " [" + Numerals.format(choice.reward()) + "]\n" : "\n"));
            for (int k = 0; k < choice.next().length; k++) {
                out.write("\t\t" + choice.next()[k] + " : " + Numerals.format(choice.probability()[k]) + "\n");
            }
        });
    }

    private void umb(OutputStream out) throws IOException {
        TarArchiveOutputStream tar = new TarArchiveOutputStream(out);
        Map<String, Object> real = new TreeMap<>(Map.of("type", "double", "size", 64));
        Map<String, Object> aps = new TreeMap<>();
        Map<String, BitSet> sets = new TreeMap<>();
        labels.forEach((name, set) -> {
            String id = "label" + aps.size();
            if (!name.equals(Mdp.START)) {
                aps.put(
                        id,
                        new TreeMap<>(Map.of(
                                "alias", name, "applies-to", List.of("states"), "type", Map.of("type", "bool"))));
            }
            sets.put(
                    name.equals(Mdp.START) ? "state-is-initial.bin" : "annotations/aps/" + id + "/states/values.bin",
                    set);
        });
        Map<String, Object> system = new TreeMap<>(Map.of(
                "time",
                "discrete",
                "#players",
                1,
                "#states",
                absorbing.states,
                "#initial-states",
                labels.getOrDefault(Mdp.START, new BitSet()).cardinality(),
                "#choices",
                absorbing.choices,
                "#choice-actions",
                actions.size(),
                "#branches",
                absorbing.transitions,
                "#branch-actions",
                0,
                "#observations",
                0,
                "branch-probability-type",
                real));
        Map<String, Object> annotations = new TreeMap<>();
        if (model.rewards().read()) {
            annotations.put(
                    "rewards",
                    Map.of(
                            structure,
                            new TreeMap<>(Map.of("alias", structure, "applies-to", List.of("choices"), "type", real))));
        }
        if (!aps.isEmpty()) {
            annotations.put("aps", aps);
        }
        StringWriter index = new StringWriter();
        Json.write(
                new TreeMap<>(Map.of(
                        "format-version",
                        1,
                        "format-revision",
                        0,
                        "transition-system",
                        system,
                        "annotations",
                        annotations)),
                index);
        member(tar, "index.json", index.toString().getBytes(StandardCharsets.UTF_8));
        umbArrays(tar);
        for (Map.Entry<String, BitSet> set : sets.entrySet()) {
            member(tar, set.getKey(), Arrays.copyOf(set.getValue().toByteArray(), (absorbing.states + 63) / 64 * 8));
        }
        tar.finish();
    }

    private void umbArrays(TarArchiveOutputStream tar) throws IOException {
        offsets(tar, "state-to-choices.bin", absorbing.states, absorbing::choicesOf);
        member(tar, "choice-to-branches.bin", 8 * (absorbing.choices + 1), absorbing::packStarts);
        member(tar, "branch-to-target.bin", 8 * absorbing.transitions, absorbing::packNext);
        member(tar, "branch-to-probability.bin", 8 * absorbing.transitions, absorbing::packProbabilities);
        member(
                tar,
                "actions/choices/values.bin",
                4 * absorbing.choices,
                to -> absorbing.forEach(choice -> to.putInt(action(choice))));
        offsets(
                tar,
                "actions/choices/string-mapping.bin",
                actions.size(),
                k -> actions.get(k).length());
        member(tar, "actions/choices/strings.bin", String.join("", actions).getBytes(StandardCharsets.US_ASCII));
        if (model.rewards().read()) {
            member(
                    tar,
                    "annotations/rewards/" + structure + "/choices/values.bin",
                    8 * absorbing.choices,
                    absorbing::packRewards);
        }
    }

    private static void offsets(TarArchiveOutputStream tar, String name, int count, IntUnaryOperator length)
            throws IOException {
        member(tar, name, 8 * (count + 1L), to -> {
            long offset = 0;
            to.putLong(offset);
            for (int k = 0; k < count; k++) {
                offset += length.applyAsInt(k);
                to.putLong(offset);
            }
        });
    }

    private static void member(TarArchiveOutputStream tar, String name, byte[] content) throws IOException {
        member(tar, name, content.length, _ -> tar.write(content));
    }

    private static void member(
            TarArchiveOutputStream tar, String name, long size, Output.Writing<LittleEndianWriter> content)
            throws IOException {
        TarArchiveEntry entry = new TarArchiveEntry(name);
        entry.setSize(size);
        entry.setModTime(0);
        tar.putArchiveEntry(entry);
        LittleEndianWriter packer = new LittleEndianWriter(tar);
        content.to(packer);
        packer.flush();
        tar.closeArchiveEntry();
    }
}
