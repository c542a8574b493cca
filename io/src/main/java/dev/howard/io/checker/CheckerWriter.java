package dev.howard.io.checker;

import dev.howard.io.base.Flat;
import dev.howard.io.base.Numerals;
import dev.howard.io.base.Output;
import dev.howard.io.base.Packer;
import dev.howard.io.data.Model;
import dev.howard.io.json.Json;
import dev.howard.model.Mdp;
import dev.howard.model.ModelException;
import java.io.IOException;
import java.io.OutputStream;
import java.io.StringWriter;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.IntUnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveOutputStream;

/** Writes a model for a model checker, with its labels and one reward structure. Names become identifiers. */
public final class CheckerWriter {
    private final Flat flat;
    private final String structure;
    private final List<String> actions;
    private final Map<String, BitSet> labels;

    public CheckerWriter(Model model) {
        flat = new Flat(model.mdp());
        structure = model.costs() ? "cost" : "reward";
        actions = Stream.concat(model.mdp().actions().stream(), Stream.of("stop"))
                .map(name -> name.replaceAll("[^\\w#-]", "_"))
                .toList();
        labels = new LinkedHashMap<>();
        flat.labels().forEach((name, set) -> labels.put(name.replaceAll("[\"\\p{Cntrl}]", "_"), set));
    }

    private int action(Flat.Choice choice) {
        return choice.pair() < 0 ? actions.size() - 1 : flat.mdp.actionIndexOfPair(choice.pair());
    }

    /** Writes the transitions, and the labels and rewards beside them. */
    public void prism(Path file) {
        String packing = file.toString().endsWith(".gz") ? ".gz" : "";
        for (String ending : List.of(".lab", ".trew", ".srew", ".sta", "1.trew", "1.srew")) {
            PrismReader.sibling(file, ending).ifPresent(other -> {
                throw new ModelException(
                        "cannot write " + file + ": " + other + " is in the way; remove it, or choose another name");
            });
        }
        Output.text(PrismReader.named(file, ".lab" + packing), this::prismLabels);
        Output.text(
                PrismReader.named(file, ".trew" + packing),
                out -> prismRows(out, "# Reward structure \"" + structure + "\"\n# Transition rewards", true));
        Output.text(file, out -> prismRows(out, "# Transitions (MDP)", false));
    }

    private void prismRows(Writer out, String title, boolean rewards) throws IOException {
        out.write(title + "\n" + flat.states + " " + flat.choices + " " + flat.transitions + "\n");
        List<String> identifiers = actions.stream()
                .map(name -> name.replaceAll("\\W", "_").replaceFirst("^\\d", "_$0"))
                .toList();
        flat.forEach(choice -> {
            for (int k = 0; k < choice.next().length; k++) {
                out.write(choice.state() + " " + choice.index() + " " + choice.next()[k] + " "
                        + (rewards
                                ? Numerals.format(choice.reward())
                                : Numerals.format(choice.probability()[k]) + " " + identifiers.get(action(choice)))
                        + "\n");
            }
        });
    }

    private void prismLabels(Writer out) throws IOException {
        List<String> names = List.copyOf(labels.keySet());
        out.write(IntStream.range(0, names.size())
                .mapToObj(k -> k + "=\"" + names.get(k) + "\"")
                .collect(Collectors.joining(" ", "", "\n")));
        for (int state = 0; state < flat.states; state++) {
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

    public void drn(Writer out) throws IOException {
        out.write("@type: MDP\n@parameters\n\n@reward_models\n" + structure + "\n@nr_states\n" + flat.states
                + "\n@nr_choices\n" + flat.choices + "\n@model\n");
        flat.forEach(choice -> {
            if (choice.index() == 0) {
                out.write("state " + choice.state() + " [0]"
                        + labelsOf(choice.state())
                                .map(name -> name.matches("\\w+") ? " " + name : " \"" + name + "\"")
                                .collect(Collectors.joining())
                        + "\n");
            }
            out.write("\taction " + actions.get(action(choice)) + " [" + Numerals.format(choice.reward()) + "]\n");
            for (int k = 0; k < choice.next().length; k++) {
                out.write("\t\t" + choice.next()[k] + " : " + Numerals.format(choice.probability()[k]) + "\n");
            }
        });
    }

    public void umb(OutputStream out) throws IOException {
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
                flat.states,
                "#initial-states",
                labels.getOrDefault(Mdp.START, new BitSet()).cardinality(),
                "#choices",
                flat.choices,
                "#choice-actions",
                actions.size(),
                "#branches",
                flat.transitions,
                "#branch-actions",
                0,
                "#observations",
                0,
                "branch-probability-type",
                real));
        Map<String, Object> annotations = new TreeMap<>(Map.of(
                "rewards",
                Map.of(
                        structure,
                        new TreeMap<>(Map.of("alias", structure, "applies-to", List.of("choices"), "type", real)))));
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
            member(tar, set.getKey(), Arrays.copyOf(set.getValue().toByteArray(), (flat.states + 63) / 64 * 8));
        }
        tar.finish();
    }

    private void umbArrays(TarArchiveOutputStream tar) throws IOException {
        offsets(tar, "state-to-choices.bin", flat.states, flat::choicesOf);
        member(tar, "choice-to-branches.bin", 8 * (flat.choices + 1), flat::packStarts);
        member(tar, "branch-to-target.bin", 8 * flat.transitions, flat::packNext);
        member(tar, "branch-to-probability.bin", 8 * flat.transitions, flat::packProbabilities);
        member(
                tar,
                "actions/choices/values.bin",
                4 * flat.choices,
                to -> flat.forEach(choice -> to.putInt(action(choice))));
        offsets(
                tar,
                "actions/choices/string-mapping.bin",
                actions.size(),
                k -> actions.get(k).length());
        member(tar, "actions/choices/strings.bin", String.join("", actions).getBytes(StandardCharsets.US_ASCII));
        member(tar, "annotations/rewards/" + structure + "/choices/values.bin", 8 * flat.choices, flat::packRewards);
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
        member(tar, name, content.length, unused -> tar.write(content));
    }

    private static void member(TarArchiveOutputStream tar, String name, long size, Output.Writing<Packer> content)
            throws IOException {
        TarArchiveEntry entry = new TarArchiveEntry(name);
        entry.setSize(size);
        entry.setModTime(0);
        tar.putArchiveEntry(entry);
        Packer packer = new Packer(tar);
        content.to(packer);
        packer.flush();
        tar.closeArchiveEntry();
    }
}
