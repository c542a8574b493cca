package dev.howard.cli;

import dev.howard.io.data.Model;
import dev.howard.io.data.ReadOptions;
import dev.howard.language.Specification;
import dev.howard.model.ModelException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/** What to ask of a model in the PRISM language or in JANI. */
final class LanguageOptions {
    @Nullable
    String file;

    List<String> asked = List.of();

    @Nullable
    Integer maxStates;

    LongConsumer watcher = _ -> {};

    void declare(Options options) {
        options.list(
                "--property NAME|TEXT", "Ask a PRISM or JANI model this. May be repeated.", given -> asked = given);
        options.text("--properties FILE", "The file of its properties (default: ask all).", given -> file = given);
        options.value(
                "--max-states N",
                Integer.class,
                "Refuse it beyond so many states (default: 20 million).",
                given -> maxStates = given);
    }

    /** For a model of any other kind. */
    void requireNone() {
        String idle = !asked.isEmpty()
                ? "--property"
                : file != null ? "--properties" : maxStates != null ? "--max-states" : null;
        ModelException.require(
                idle == null,
                idle
                        + " is for PRISM and JANI models; for others, use --criterion with --target, which takes an expression too");
    }

    Specification specification(Path model, Map<String, String> constants, ReadOptions options) {
        Specification found =
                Specification.of(model).reading(options).set(constants).watch(watcher);
        found = file == null ? found : found.properties(Path.of(file));
        return maxStates == null ? found : found.maxStates(maxStates);
    }

    /** Those that were named, or else all of a file that was. */
    List<String> properties(Specification specification) {
        return asked.isEmpty() && file != null ? specification.properties() : asked;
    }

    Model load(Specification specification) {
        List<String> properties = properties(specification);
        ModelException.require(
                properties.size() <= 1,
                "only solve takes several properties; choose one with --property: " + String.join(", ", properties));
        return properties.isEmpty() ? specification.model() : specification.model(properties.getFirst());
    }
}
