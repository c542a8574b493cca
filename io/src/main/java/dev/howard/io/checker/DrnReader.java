package dev.howard.io.checker;

import dev.howard.io.base.Input;
import dev.howard.io.base.Lines;
import dev.howard.io.base.Numerals;
import dev.howard.io.data.Model;
import dev.howard.io.data.ReadOptions;
import dev.howard.store.IndexedBuilder;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;

/** Reads Storm's DRN format. */
public final class DrnReader {
    private static final int TAR_HEADER_BYTES = 512;

    private final Lines lines;
    private final Map<String, String> header = new HashMap<>();
    private final CheckerModelBuilder modelBuilder;
    private final int states;

    /** The line of the structures' names, as it stands: one without a name leaves only its space. */
    private String structures = "";

    /** PRISM writes the structures in the reverse of their order. Storm writes them in no order. */
    private boolean byPrism;

    private int chosen = -1;
    private int listed = -1;

    private DrnReader(Lines lines, Path file, ReadOptions options) throws IOException {
        this.lines = lines;
        readHeader();
        states = Numerals.index(header.getOrDefault("@nr_states", ""));
        lines.require(states >= 0, "the header needs @nr_states, with a number below 2^31");
        modelBuilder = new CheckerModelBuilder(header.getOrDefault("@type", ""), states, file, options);
    }

    public static Model read(Path file, ReadOptions options) throws IOException {
        try (InputStream bytes = new BufferedInputStream(Input.bytes(file));
                Lines lines =
                        new Lines(Input.text(isArchive(bytes) ? Archived.first(bytes) : bytes, options.encoding()))) {
            return new DrnReader(lines, file, options).read();
        }
    }

    /** Storm packs the text as the one member of a tar archive. */
    private static boolean isArchive(InputStream bytes) throws IOException {
        bytes.mark(TAR_HEADER_BYTES);
        String start = new String(bytes.readNBytes(TAR_HEADER_BYTES), StandardCharsets.ISO_8859_1);
        bytes.reset();
        return start.startsWith("ustar", 257) && start.contains("\0");
    }

    /** A class of its own, so that the library is loaded only when it is needed. */
    private static final class Archived {
        static InputStream first(InputStream bytes) throws IOException {
            TarArchiveInputStream tar = new TarArchiveInputStream(bytes);
            Input.parse("DRN", tar::getNextEntry);
            return tar;
        }
    }

    private Model read() throws IOException {
        IndexedBuilder<String, String> builder = modelBuilder.builder;
        if (header.getOrDefault("@value_type", "").contains("interval")
                || header.getOrDefault("@type", "").matches("(?i)IMDP|IDTMC")) {
            modelBuilder.useIntervals();
        }
        builder.expect(Math.max(0, Numerals.index(header.getOrDefault("@nr_choices", ""))), 0);
        int state = -1;
        int index = 0;
        long choices = 0;
        double stateReward = 0;
        while (lines.next("//")) {
            builder.at(lines.number());
            if (Character.isDigit(lines.peek())) {
                int next = lines.index("next state", states);
                lines.require(
                        index > 0 && lines.colon(), "a transition reads 'state : probability', and follows an action");
                if (modelBuilder.hasIntervals()) {
                    modelBuilder.outcome(next, Interval.read(lines), 0, lines.number());
                    lines.require(lines.peek() == 0, "nothing may follow an interval");
                } else {
                    lines.require(
                            lines.peek() != '[',
                            "an interval needs the line '@value_type: double-interval' in the header");
                    double probability = lines.peek() == '$' ? value(lines.rest()) : lines.restAsReal();
                    builder.outcome(next, probability, 0, lines.places());
                }
                continue;
            }
            String word = lines.word();
            if (word.equals("state")) {
                if (index == 0) {
                    modelBuilder.deadlock(state, stateReward);
                }
                lines.require(lines.index("state", states) == ++state, "the states must count up from 0");
                index = 0;
                stateReward = readState(state);
            } else {
                lines.require(word.equals("action") && state >= 0, "this is no state, action or transition");
                String name = lines.until('[');
                modelBuilder.choice(state, index++, name.equals("__NOLABEL__") ? "" : name);
                modelBuilder.reward(stateReward);
                modelBuilder.reward(lines.peek() == '[' ? reward() : 0);
                lines.require(lines.peek() == 0, "nothing may follow an action's rewards; put its name before them");
                choices++;
            }
        }
        CheckerModelBuilder.requireCount("states", states, state + 1);
        lines.require(index > 0, "the last state has no action; the file is cut short");
        if (header.containsKey("@nr_choices")) {
            CheckerModelBuilder.requireCount("choices", Numerals.index(header.get("@nr_choices")), choices);
        }
        if (listed < 0) {
            modelBuilder.chooseRewards(List.of(), false);
        }
        return modelBuilder.finish();
    }

    /** Reads a state's observation, rewards and labels, in any order, and returns its reward. */
    private double readState(int state) {
        double reward = 0;
        boolean rewarded = false;
        for (char next = lines.peek(); next != 0; next = lines.peek()) {
            if (next == '[') {
                lines.require(!rewarded, "a state has one list of rewards");
                reward = reward();
                rewarded = true;
            } else if (next == '{') {
                lines.require(
                        header.getOrDefault("@type", "").equalsIgnoreCase("POMDP"), "only a POMDP has observations");
                lines.enclosed('}');
            } else {
                modelBuilder
                        .builder
                        .label(next == '"' ? lines.enclosed('"') : lines.until(' '))
                        .set(state);
            }
        }
        return reward;
    }

    private void readHeader() throws IOException {
        String key = "";
        while (lines.next() && !lines.rest().equals("@model")) {
            if (lines.rest().startsWith("//")) {
                byPrism |= lines.rest().equalsIgnoreCase("// Exported by prism");
                continue;
            }
            boolean opens = lines.peek() == '@' || lines.peek() == '$';
            if (opens) {
                key = lines.word();
                if (lines.peek() == ':') {
                    lines.colon();
                }
            }
            if (!lines.rest().isEmpty()) {
                header.put(key, lines.rest());
                structures = !key.equals("@reward_models") ? structures : opens ? lines.rest() : lines.raw();
            }
        }
        lines.require(
                lines.rest().equals("@model") && header.containsKey("@type"),
                "a DRN header has @type, and ends with @model");
        CheckerModelBuilder.requireSolvable(header.getOrDefault("@type", ""));
        String type = header.getOrDefault("@value_type", "");

        lines.require(
                !type.equals("parametric") && !header.containsKey("@parameters"),
                "howard does not solve parametric models; give the parameters values");
    }

    private double reward() {
        String[] values = rewardList();
        if (listed < 0) {
            listed = values.length;
            List<String> names = structureNames();
            if (byPrism) {
                Collections.reverse(names);
            }
            int place = modelBuilder.chooseRewards(names, byPrism);
            chosen = byPrism && place >= 0 ? listed - 1 - place : place;
        }
        lines.require(values.length == listed, "each reward structure needs one value");
        String text = chosen < 0 ? "0" : values[chosen].strip();
        return text.startsWith("[") ? Interval.of(text.substring(1), lines).point() : value(text);
    }

    /** The items of a list in brackets. An interval among them keeps its opening bracket. */
    private String[] rewardList() {
        StringBuilder list = new StringBuilder(lines.enclosed(']'));
        if (list.indexOf("[") < 0) {
            return list.toString().split(",", -1);
        }
        while (lines.peek() == ',') {
            list.append(';').append(lines.enclosed(']'));
        }
        lines.require(lines.peek() == ']', "a closing ] is missing");
        lines.skip();
        return list.toString().split(";", -1);
    }

    /** A name for each value of a list. Storm ends the names with a space, and an editor may have taken spaces off the end. */
    private List<String> structureNames() {
        List<String> names = new ArrayList<>(List.of(structures.stripTrailing().split("[ \t]", -1)));
        if (names.size() > listed) {
            names.removeIf(String::isEmpty);
            lines.require(names.size() == listed, "each of the reward structures " + names + " needs one value");
        }
        names.addAll(Collections.nCopies(listed - names.size(), ""));
        return names;
    }

    private double value(String text) {
        return lines.real(text.startsWith("$") ? header.getOrDefault(text, text) : text);
    }
}
