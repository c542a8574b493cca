package dev.howard.io.checker;

import dev.howard.io.base.Lines;
import dev.howard.io.base.Numerals;
import dev.howard.io.data.Model;
import dev.howard.io.data.ReadOptions;
import dev.howard.model.IndexedBuilder;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Reads Storm's DRN format. */
public final class DrnReader {
    private final Lines lines;
    private final Map<String, String> header = new HashMap<>();
    private final List<String> structures = new ArrayList<>();
    private final ReadOptions options;
    private int chosen = -1;
    private int listed = -1;

    private DrnReader(Lines lines, ReadOptions options) {
        this.lines = lines;
        this.options = options;
    }

    public static Model read(Path file, ReadOptions options) throws IOException {
        try (Lines lines = new Lines(file, options.encoding())) {
            return new DrnReader(lines, options).read(file);
        }
    }

    private Model read(Path file) throws IOException {
        readHeader();
        int states = Numerals.index(header.getOrDefault("@nr_states", ""));
        lines.require(states >= 0, "the header needs @nr_states, with a number below 2^31");
        Assembly assembly = new Assembly(states, file, options);
        IndexedBuilder<String, String> builder = assembly.builder;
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
                double probability = lines.peek() == '$' ? value(lines.rest()) : lines.restAsReal();
                builder.outcome(next, probability, 0, false, lines.places());
                continue;
            }
            String word = lines.word();
            if (word.equals("state")) {
                lines.require(lines.index("state", states) == ++state, "the states must count up from 0");
                index = 0;
                stateReward = reward();
                while (lines.peek() != 0) {
                    builder.label(lines.peek() == '"' ? lines.enclosed('"') : lines.word())
                            .set(state);
                }
            } else {
                lines.require(word.equals("action") && state >= 0, "this is no state, action or transition");
                String name = lines.peek() == '[' ? "" : lines.word();
                assembly.choice(state, index++, name.equals("__NOLABEL__") ? "" : name);
                builder.reward(stateReward);
                builder.reward(reward());
                choices++;
            }
        }
        Assembly.requireCount("states", states, state + 1);
        lines.require(index > 0, "the last state has no action; the file is cut short");
        if (header.containsKey("@nr_choices")) {
            Assembly.requireCount("choices", Numerals.index(header.get("@nr_choices")), choices);
        }
        if (listed < 0) {
            Assembly.chooseRewards(structures, options);
        }
        return assembly.finish();
    }

    private void readHeader() throws IOException {
        String key = "";
        while (lines.next("//") && !lines.rest().equals("@model")) {
            if (lines.peek() == '@' || lines.peek() == '$') {
                key = lines.word();
                lines.word();
            }
            if (!lines.rest().isEmpty()) {
                header.put(key, lines.rest());
            }
        }
        lines.require(
                lines.rest().equals("@model") && header.containsKey("@type"),
                "a DRN header has @type, and ends with @model");
        Assembly.requireSolvable(header.getOrDefault("@type", ""));
        String type = header.getOrDefault("@value_type", "");
        lines.require(!type.contains("interval"), "howard does not solve interval models");
        lines.require(
                !type.equals("parametric") && !header.containsKey("@parameters"),
                "howard does not solve parametric models; give the parameters values");
        if (header.containsKey("@reward_models")) {
            structures.addAll(List.of(header.get("@reward_models").split(" ", -1)));
        }
    }

    private double reward() {
        if (lines.peek() != '[') {
            return 0;
        }
        String[] values = lines.enclosed(']').split(",", -1);
        if (listed < 0) {
            // A structure without a name leaves no trace in the header.
            listed = values.length;
            chosen = Assembly.chooseRewards(
                    structures.size() == listed ? structures : Collections.nCopies(listed, ""), options);
        }
        lines.require(values.length == listed, "each reward structure needs one value");
        return chosen < 0 ? 0 : value(values[chosen].strip());
    }

    private double value(String text) {
        return lines.real(text.startsWith("$") ? header.getOrDefault(text, text) : text);
    }
}
