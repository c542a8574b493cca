package dev.howard.cli;

import dev.howard.examples.Example;
import dev.howard.io.ModelFormat;
import dev.howard.io.Models;
import dev.howard.io.code.Problems;
import dev.howard.io.code.SourceFile;
import dev.howard.io.data.Model;
import dev.howard.io.data.ReadOptions;
import dev.howard.io.remote.Remote;
import dev.howard.language.Conditions;
import dev.howard.language.Specification;
import dev.howard.model.Exits;
import dev.howard.model.ModelException;
import dev.howard.model.Objective.Criterion;
import java.io.File;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Which model, and how to read it. */
final class ModelOptions {
    private static final String EXAMPLE = "example:";

    final LanguageOptions language = new LanguageOptions();

    String source = "";
    Map<String, String> settings = new LinkedHashMap<>();
    List<String> terminal = new ArrayList<>();
    /** The further rewards that the command needs, by name. */
    final Set<String> named = new LinkedHashSet<>();

    boolean inferTerminal;
    boolean normalize;
    boolean fullyObserved;

    @Nullable
    String rewards;

    @Nullable
    Boolean minimize;

    @Nullable
    String sheet;

    Charset encoding = StandardCharsets.UTF_8;
    private boolean encodingIsGiven;

    /** The names of all that the command reads, any of which the encoding may be meant for. */
    Supplier<Stream<@Nullable String>> allInputs = this::inputs;

    /** The notes of all loads so far, of which a sweep has many. */
    private final Set<String> told = new HashSet<>();

    void declare(Options options) {
        options.argument(
                "MODEL",
                true,
                "A file, - for standard input, or example:NAME. A .java file is compiled and run.",
                given -> source = given);
        options.map("--set NAME=VALUE", "Set a constant or a parameter of the model.", given -> settings = given);
        language.declare(options);
        options.text(
                "--rewards FILE|NAME",
                "What to optimise: a column or a reward structure; or a table of rewards by state and action.",
                given -> rewards = given);
        options.flag("--normalize", "Scale the probabilities of every choice to sum to 1.", given -> normalize = given);
        options.flag(
                "--fully-observed", "Solve a POMDP as if its state could be seen.", given -> fullyObserved = given);
        declareReading(options);
    }

    /** The options that also apply to a log. */
    void declareReading(Options options) {
        options.list("--terminal S", "A state, or a label, that ends the process.", given -> terminal = given);
        options.flag("--infer-terminal", "Every state without rows ends the process.", given -> inferTerminal = given);
        options.negatable("--minimize", "Rewards are costs.", given -> minimize = given);
        options.text("--sheet NAME", "The sheet of a workbook.", given -> sheet = given);
        options.value("--encoding NAME", Charset.class, "The encoding of text files (default: UTF-8).", given -> {
            encoding = given;
            encodingIsGiven = true;
        });
    }

    /** Reads the model for an objective, whose target and whose states to avoid may be without rows. */
    Model load(Console console, @Nullable Criterion criterion, Optional<String> target, Optional<String> avoid) {
        Set<String> exits = Stream.concat(target.stream(), avoid.stream()).collect(Collectors.toSet());
        return Conditions.labelling(load(console, exits, criterion != Criterion.REACH), exits);
    }

    /** For a command that solves nothing. It shows the progress. */
    Model loadAlone(Console console) {
        Progress progress = new Progress(console);
        language.watcher = states -> progress.note(states, "state");
        return progress.during("loading", () -> load(console, Set.of(), /* rewardsNeeded= */ false));
    }

    /** {@code exits} name states that may be without rows. */
    Model load(Console console, Set<String> exits, boolean rewardsNeeded) {
        if (!isLanguage()) {
            language.requireNone();
        }
        Model model = isCode()
                ? code(SourceFile::of).get()
                : isLanguage()
                        ? language.load(specification(rewardsNeeded))
                        : read(console, options(exits, rewardsNeeded));
        model.mdp().store();
        model.notes().stream().filter(told::add).forEach(note -> console.tell("note: " + note));
        return model;
    }

    boolean isLanguage() {
        return !isCode() && Specification.isOne(Path.of(source));
    }

    Specification specification(boolean rewardsNeeded) {
        return language.specification(Path.of(source), settings, given(Set.of(), rewardsNeeded));
    }

    private ReadOptions given(Set<String> exits, boolean rewardsNeeded) {
        return new ReadOptions(
                encoding,
                new Exits(Set.copyOf(terminal), exits, inferTerminal),
                Boolean.TRUE.equals(minimize),
                Optional.ofNullable(rewards),
                rewardsNeeded,
                Optional.ofNullable(sheet),
                normalize,
                fullyObserved,
                List.copyOf(named));
    }

    /** How to read the file. An option that its format would leave without effect is refused. */
    ReadOptions options(Set<String> exits, boolean rewardsNeeded) {
        ReadOptions options = given(exits, rewardsNeeded);
        ModelFormat format = ModelFormat.of(Path.of(source));
        try {
            format.check(options);
            if (inferTerminal && !format.hasDoubtfulExits()) {
                throw new ModelException("this is " + format.description()
                        + ", which leaves no exits to infer; leave --infer-terminal out");
            }
        } catch (ModelException e) {
            throw new ModelException((source.equals("-") ? title() : source) + ": " + e.getMessage(), e);
        }
        requireUseOfEncoding(format.isText());
        return options;
    }

    private void requireUseOfEncoding(boolean modelIsText) {
        if (encodingIsGiven
                && !modelIsText
                && allInputs
                        .get()
                        .filter(Objects::nonNull)
                        .map(Path::of)
                        .noneMatch(file ->
                                Files.exists(file) && ModelFormat.of(file).isText())) {
            throw new ModelException("--encoding is for text files, and " + source + " is none; leave it out");
        }
    }

    /** For a command that optimises nothing, and so has a use for --minimize only to call a file's rewards costs. */
    void requireUseOfMinimize() {
        if (minimize != null && (!minimize || isCode())) {
            throw new ModelException("nothing is optimised here, so " + (minimize ? "--minimize" : "--no-minimize")
                    + " has no effect; leave it out");
        }
    }

    /** What to call the model: no folder, which a reader of a report has no use for. */
    String title() {
        return source.equals("-") ? "standard input" : withoutFolder(source.replaceFirst("^" + EXAMPLE, ""));
    }

    /** What to call the rewards that are optimised. */
    String rewardsName() {
        return rewards == null || new File(rewards).exists() ? "value" : rewards;
    }

    static String withoutFolder(String name) {
        return name.replaceFirst(".*[/\\\\]", "");
    }

    /** The names of what is read, some of which may be no files. */
    Stream<@Nullable String> inputs() {
        return Stream.of(source, rewards, language.file);
    }

    boolean isCode() {
        return source.startsWith(EXAMPLE) || source.endsWith(".java");
    }

    /** Makes the model on any machine, which needs a file at the same path but is sent compiled code. */
    Remote.Recipe recipe() {
        ModelException.require(
                !isLanguage(),
                "a PRISM or JANI model is explored on one machine; convert it to Parquet first, or leave --spark out");
        language.requireNone();
        if (isCode()) {
            return code(SourceFile::portable);
        }
        requireNoSettings();
        String file = Path.of(source).toAbsolutePath().toString();
        String charset = encoding.name();
        Exits exits = options(Set.of(), true).exits();
        boolean costs = Boolean.TRUE.equals(minimize);
        String table = rewards == null || !Files.exists(Path.of(rewards))
                ? rewards
                : Path.of(rewards).toAbsolutePath().toString();
        String named = sheet;
        boolean scaled = normalize;
        boolean seen = fullyObserved;
        return () -> Models.read(
                Path.of(file),
                new ReadOptions(
                        Charset.forName(charset),
                        exits,
                        costs,
                        Optional.ofNullable(table),
                        /* rewardsNeeded= */ true,
                        Optional.ofNullable(named),
                        scaled,
                        seen,
                        List.of()));
    }

    private Remote.Recipe code(BiFunction<Path, Charset, SourceFile> compiler) {
        if (!terminal.isEmpty() || (rewards != null && new File(rewards).exists())) {
            throw new ModelException("--terminal and --rewards FILE are for files; a model in code says both itself");
        }

        String idle = inferTerminal
                ? "--infer-terminal"
                : normalize ? "--normalize" : fullyObserved ? "--fully-observed" : sheet != null ? "--sheet" : null;
        if (idle != null) {
            throw new ModelException(idle + " is for files, and has no effect on a model in code; leave it out");
        }
        requireUseOfEncoding(!source.startsWith(EXAMPLE));
        return source.startsWith(EXAMPLE)
                ? new CodedModel(Example.titled(source.substring(EXAMPLE.length())), null, settings, rewards)
                : new CodedModel(null, compiler.apply(Path.of(source), encoding), settings, rewards);
    }

    /** An example, or else a file. */
    private record CodedModel(
            @Nullable Example example,
            @Nullable SourceFile file,
            Map<String, String> settings,
            @Nullable String rewards)
            implements Remote.Recipe {
        @Override
        public Model get() {
            Model model = Problems.build(
                    example != null
                            ? example.create()
                            : Objects.requireNonNull(file).create(),
                    settings);
            return rewards == null ? model : model.earning(rewards);
        }
    }

    private void requireNoSettings() {
        if (!settings.isEmpty()) {
            throw new ModelException(
                    "--set is for examples and for PRISM, JANI and .java models; " + source + " has no parameters");
        }
    }

    private Model read(Console console, ReadOptions options) {
        requireNoSettings();
        return source.equals("-") ? Models.read(console.in(), options) : Models.read(Path.of(source), options);
    }
}
