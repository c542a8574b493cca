package dev.howard.cli;

import dev.howard.examples.Example;
import dev.howard.io.Models;
import dev.howard.io.code.Problems;
import dev.howard.io.code.SourceFile;
import dev.howard.io.data.Model;
import dev.howard.io.data.ReadOptions;
import dev.howard.model.Exits;
import dev.howard.model.ModelException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Which model, and how to read it. */
final class ModelOptions {
    private static final String EXAMPLE = "example:";

    String source = "";
    Map<String, String> settings = new LinkedHashMap<>();
    List<String> terminal = new ArrayList<>();
    boolean inferTerminal;

    @Nullable
    String rewards;

    @Nullable
    Boolean minimize;

    @Nullable
    String sheet;

    Charset encoding = StandardCharsets.UTF_8;

    void declare(Options options) {
        options.argument(
                "MODEL",
                true,
                "A file, - for standard input, or example:NAME. A .java file is compiled and run.",
                given -> source = given);
        options.map("--set NAME=VALUE", "Set a parameter of an example or a .java model.", given -> settings = given);
        options.text(
                "--rewards FILE|NAME",
                "A table of rewards by state and action; or the reward structure of a PRISM, DRN or UMB file.",
                given -> rewards = given);
        declareReading(options);
    }

    /** The options that also apply to a log. */
    void declareReading(Options options) {
        options.list("--terminal S", "A state, or a label, that ends the process.", given -> terminal = given);
        options.flag("--infer-terminal", "Every state without rows ends the process.", given -> inferTerminal = given);
        options.negatable("--minimize", "Rewards are costs.", given -> minimize = given);
        options.text("--sheet NAME", "The sheet of a workbook.", given -> sheet = given);
        options.value(
                "--encoding NAME",
                Charset.class,
                "The encoding of text files (default: UTF-8).",
                given -> encoding = given);
    }

    /** {@code exits} name states that may be without rows. */
    Model load(Console console, Set<String> exits, boolean rewardsNeeded) {
        Model model = source.startsWith(EXAMPLE) || source.endsWith(".java")
                ? build()
                : read(console, options(exits, rewardsNeeded));
        model.notes().forEach(note -> console.tell("note: " + note));
        return model;
    }

    ReadOptions options(Set<String> exits, boolean rewardsNeeded) {
        return new ReadOptions(
                encoding,
                new Exits(Set.copyOf(terminal), exits, inferTerminal),
                Boolean.TRUE.equals(minimize),
                Optional.ofNullable(rewards),
                rewardsNeeded,
                Optional.ofNullable(sheet));
    }

    /** What to call the model: no folder, which a reader of a report has no use for. */
    String title() {
        return source.equals("-") ? "standard input" : source.replaceFirst("^" + EXAMPLE + "|.*[/\\\\]", "");
    }

    /** The names of what is read, some of which may be no files. */
    Stream<@Nullable String> inputs() {
        return Stream.of(source, rewards);
    }

    private Model build() {
        if (!terminal.isEmpty() || rewards != null) {
            throw new ModelException("--terminal and --rewards are for files; a model in code says both itself");
        }
        return Problems.build(
                source.startsWith(EXAMPLE)
                        ? Example.titled(source.substring(EXAMPLE.length())).create()
                        : SourceFile.load(Path.of(source), encoding),
                settings);
    }

    private Model read(Console console, ReadOptions options) {
        if (!settings.isEmpty()) {
            throw new ModelException("--set is for examples and .java models; " + source + " has no parameters");
        }
        return source.equals("-") ? Models.read(console.in(), options) : Models.read(Path.of(source), options);
    }
}
