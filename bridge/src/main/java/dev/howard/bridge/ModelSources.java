package dev.howard.bridge;

import static dev.howard.model.ModelException.require;

import dev.howard.examples.Example;
import dev.howard.io.ModelFormat;
import dev.howard.io.Models;
import dev.howard.io.code.Problems;
import dev.howard.io.code.SourceFile;
import dev.howard.io.data.Fit;
import dev.howard.io.data.Model;
import dev.howard.io.data.ReadOptions;
import dev.howard.io.data.Sheet;
import dev.howard.io.npz.NamedArrays;
import dev.howard.io.npz.NpzReader;
import dev.howard.io.table.DataFrame;
import dev.howard.language.Specification;
import dev.howard.model.Exits;
import dev.howard.model.ModelException;
import dev.howard.model.Problem;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.stream.Stream;

/** Hands arrays, frames and files to the readers that the command line uses. */
final class ModelSources {
    private static final String EXAMPLE = "example:";

    private ModelSources() {}

    private record LentArrays(Request lent, OptionalInt sparseColumns) implements NamedArrays {
        @Override
        public boolean has(String name) {
            return lent.has(name);
        }

        @Override
        public List<String> names() {
            return lent.arguments().keySet().stream().map(String.class::cast).toList();
        }

        @Override
        public Array open(String name) {
            return lent.array(name);
        }
    }

    static Reply arrays(Request request) throws IOException {
        OptionalInt columns = request.has("columns") ? OptionalInt.of(request.count("columns")) : OptionalInt.empty();
        return Replies.model(NpzReader.read(new LentArrays(request.part("arrays"), columns), options(request)));
    }

    static Reply table(Request request) throws IOException {
        DataFrame frame = frame(request);
        ReadOptions options = options(request);
        List<String> spare = frame.withoutRole(request.texts("finite"), options.rewards()).stream()
                .filter(name -> !options.namedRewards().contains(name))
                .toList();
        Model model = frame.model(options.withNamedRewards(
                Stream.concat(options.namedRewards().stream(), spare.stream()).toList()));
        for (String name : options.namedRewards()) {
            if (!model.mdp().rewardNames().contains(name)) {
                throw model.lacking(name);
            }
        }
        List<String> kept =
                spare.stream().filter(model.mdp().rewardNames()::contains).toList();
        List<String> notes = kept.isEmpty()
                ? List.of()
                : List.of("columns kept as named rewards, and not optimised: " + String.join(", ", kept));

        return withColumns(named(model.noting(notes), request), frame);
    }

    static Reply read(Request request) {
        String source = request.text("path");
        ReadOptions options = options(request);
        Map<String, String> settings = new LinkedHashMap<>();
        request.parts("settings").forEach(setting -> settings.put(setting.text("name"), setting.text("value")));
        if (!source.startsWith(EXAMPLE) && Specification.isOne(request.path("path"))) {
            return named(explored(request, settings, options), request);
        }
        for (String option : List.of("property", "properties", "max_states")) {
            require(!request.has(option), option + " is for PRISM and JANI models; leave it out");
        }
        if (!source.startsWith(EXAMPLE) && !source.endsWith(".java")) {
            require(
                    settings.isEmpty(),
                    "set is for examples and for PRISM, JANI and .java models; " + source + " has no parameters");
            ModelFormat format = ModelFormat.of(request.path("path"));
            require(
                    !options.exits().infer() || format.hasDoubtfulExits(),
                    "this is " + format.description() + ", which leaves no exits to infer; leave infer_terminal out");
            require(
                    !request.has("encoding") || format.isText() || (format.isTable() && request.has("rewards")),
                    "encoding is for text files, and " + source + " is none; leave it out");
            return named(Models.read(request.path("path"), options), request);
        }
        for (String option : List.of(
                "terminal",
                "infer_terminal",
                "rewards",
                "named_rewards",
                "normalize",
                "fully_observed",
                "sheet",
                "minimize")) {
            require(!request.has(option), option + " is for files, and has no effect on a model in code; leave it out");
        }
        require(!request.has("encoding") || !source.startsWith(EXAMPLE), "an example has no encoding; leave it out");
        Problem<?, ?> problem = source.startsWith(EXAMPLE)
                ? Example.titled(source.substring(EXAMPLE.length())).create()
                : SourceFile.of(request.path("path"), options.encoding()).create();
        Model model = Problems.build(problem, settings);
        require(model.mdp().store(), "the model is too large to store; the command line solves it in blocks");
        return named(model, request);
    }

    private static Model explored(Request request, Map<String, String> constants, ReadOptions options) {
        Specification found =
                Specification.of(request.path("path")).reading(options).set(constants);
        found = request.has("properties") ? found.properties(request.path("properties")) : found;
        found = request.has("max_states") ? found.maxStates(request.count("max_states")) : found;
        List<String> asked = request.has("property")
                ? List.of(request.text("property"))
                : request.has("properties") ? found.properties() : List.of();
        require(
                asked.size() <= 1,
                "a model is read for one property; choose it with --property: " + String.join(", ", asked));
        return asked.isEmpty() ? found.model() : found.model(asked.getFirst());
    }

    static Reply fit(Request request) throws IOException {
        long least = request.whole("min_count");
        Fit fit = request.has("path")
                ? Models.fit(request.path("path"), options(request), least)
                : frame(request).fit(options(request), least);
        Sheet seen = new Sheet(
                List.of("state", "action", "count"),
                List.of(String.class, String.class, Long.class),
                sink -> fit.pairs().forEach(pair -> sink.accept(List.of(pair.state(), pair.action(), pair.count()))));
        Reply reply =
                Replies.table(Replies.table(named(fit.model(), request), "transitions", fit.sheet()), "pairs", seen);
        return request.has("path") ? reply : withColumns(reply, frame(request));
    }

    static Reply examples() {
        return new Reply()
                .put(
                        "examples",
                        Arrays.stream(Example.values())
                                .map(example -> List.of(
                                        example.title(), example.summary(), Problems.parameters(example.create())))
                                .toList());
    }

    /** Rewards may be missing, since it is not yet known whether they will be needed. */
    static ReadOptions options(Request request) {
        return new ReadOptions(
                request.has("encoding") ? charset(request.text("encoding")) : StandardCharsets.UTF_8,
                new Exits(Set.copyOf(request.texts("terminal")), Set.of(), request.flag("infer_terminal")),
                request.flag("minimize"),
                Optional.ofNullable(request.textOrNull("rewards")),
                /* rewardsNeeded= */ false,
                Optional.ofNullable(request.textOrNull("sheet")),
                request.flag("normalize"),
                request.flag("fully_observed"),
                request.texts("named_rewards"));
    }

    private static Reply named(Model model, Request request) {
        return Replies.namedModel(ModelChanges.numberedByName(model, request.job()));
    }

    /** Says where Python finds the objects that the names stand for. */
    private static Reply withColumns(Reply reply, DataFrame frame) {
        return reply.put("state_columns", frame.stateColumns()).put("action_column", frame.actionColumn());
    }

    private static DataFrame frame(Request request) {
        return new DataFrame(
                request.parts("columns").stream()
                        .map(column -> new DataFrame.Series(
                                column.text("title"),
                                () -> column.array("values").values(),
                                column.has("texts") ? column.texts("texts") : null))
                        .toList(),
                request.whole("rows"));
    }

    private static Charset charset(String name) {
        try {
            return Charset.forName(name);
        } catch (IllegalArgumentException e) {
            throw new ModelException("there is no encoding '" + name + "'; name one such as windows-1252", e);
        }
    }
}
