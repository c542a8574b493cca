package dev.howard.cli;

import dev.howard.io.Models;
import dev.howard.io.data.Fit;
import dev.howard.io.data.ReadOptions;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(description = "Estimate a model from a log with rows of state, action, next_state and reward.")
final class FitCommand implements Task {
    private static final int THIN = 10;
    private static final int SHOWN = 20;

    private final Console console;

    @Mixin
    final ModelOptions source = new ModelOptions();

    @Option(names = "--min-count", paramLabel = "N", description = "Drop the state-action pairs seen fewer times.")
    long minCount = 1;

    @Option(
            names = {"-o", "--output"},
            required = true,
            paramLabel = "FILE",
            description = "A .csv, .tsv or .parquet file.")
    String output = "";

    FitCommand(Console console) {
        this.console = console;
    }

    @Override
    public int run() throws IOException {
        Path file = Destination.of(output, source.inputs());
        ReadOptions options = source.options(Set.of(), true);
        Fit fit = source.source.equals("-")
                ? Models.fit(console.in(), options, minCount)
                : Models.fit(Path.of(source.source), options, minCount);
        Models.write(fit, file);
        long enough = Math.max(THIN, minCount);
        List<Fit.Seen> thin =
                fit.pairs().stream().filter(pair -> pair.count() < enough).toList();
        console.print(thin.size() + " of " + fit.pairs().size() + " state-action pairs were seen fewer than " + enough
                + " times");
        for (Fit.Seen pair : thin.subList(0, Math.min(SHOWN, thin.size()))) {
            console.print("  state '" + pair.state() + "', action '" + pair.action() + "': " + pair.count()
                    + (pair.count() < minCount ? ", dropped" : ""));
        }
        return 0;
    }
}
