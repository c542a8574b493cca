package dev.howard.cli;

import dev.howard.examples.Example;
import dev.howard.io.code.Problems;
import dev.howard.model.ModelException;
import java.io.IOException;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

final class ExamplesCommand implements Subcommand {
    private final Console console;

    @Nullable
    String name;

    boolean source;

    ExamplesCommand(Console console) {
        this.console = console;
    }

    @Override
    public void declare(Options options) {
        options.describe("List the examples and their parameters, or print one's source.");
        options.argument("NAME", false, "One example.", given -> name = given);
        options.flag("--source", "Print its Java source, to copy and change.", given -> source = given);
    }

    @Override
    public int run() throws IOException {
        if (source) {
            if (name == null) {
                throw new ModelException("say which example, as in: howard examples inventory --source");
            }
            console.out().write(Example.titled(name).source());
            return 0;
        }
        for (Example example : name == null ? List.of(Example.values()) : List.of(Example.titled(name))) {
            console.print(example.title() + ": " + example.summary());
            console.print("    "
                    + Problems.parameters(example.create()).entrySet().stream()
                            .map(Object::toString)
                            .collect(Collectors.joining(" ")));
        }
        return 0;
    }
}
