package dev.howard.cli;

import dev.howard.examples.Example;
import dev.howard.io.code.Problems;
import dev.howard.model.ModelException;
import java.io.IOException;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(description = "List the examples and their parameters, or print one's source.")
final class ExamplesCommand implements Task {
    private final Console console;

    @Parameters(arity = "0..1", paramLabel = "NAME", description = "One example.")
    @Nullable
    String name;

    @Option(names = "--source", description = "Print its Java source, to copy and change.")
    boolean source;

    ExamplesCommand(Console console) {
        this.console = console;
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
