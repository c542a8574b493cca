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
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Which model, and how to read it. */
final class ModelOptions {
    private static final String EXAMPLE = "example:";

    @Parameters(
            index = "0",
            paramLabel = "MODEL",
            description = "A file, - for standard input, or example:NAME. A .java file is compiled and run.")
    String source = "";

    @Option(names = "--set", paramLabel = "NAME=VALUE", description = "Set a parameter of an example or a .java model.")
    Map<String, String> settings = new LinkedHashMap<>();

    @Option(names = "--terminal", paramLabel = "S", description = "A state, or a label, that ends the process.")
    List<String> terminal = new ArrayList<>();

    @Option(names = "--infer-terminal", description = "Every state without rows ends the process.")
    boolean inferTerminal;

    @Option(
            names = "--rewards",
            paramLabel = "FILE|NAME",
            description =
                    "A table of rewards by state and action; or the reward structure of a PRISM, DRN or UMB file.")
    @Nullable
    String rewards;

    @Option(names = "--minimize", negatable = true, description = "Rewards are costs.")
    @Nullable
    Boolean minimize;

    @Option(names = "--sheet", paramLabel = "NAME", description = "The sheet of a workbook.")
    @Nullable
    String sheet;

    @Option(names = "--encoding", paramLabel = "NAME", description = "The encoding of text files (default: UTF-8).")
    Charset encoding = StandardCharsets.UTF_8;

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
