package dev.howard.cli;

import dev.howard.io.Models;
import dev.howard.io.data.Fit;
import dev.howard.io.data.ReadOptions;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;

final class FitCommand implements Subcommand {
    private static final int MIN_OBSERVATIONS = 10;
    private static final int MAX_PAIRS_SHOWN = 20;

    private final Console console;

    final ModelOptions source = new ModelOptions();
    long minCount = 1;
    String output = "";

    FitCommand(Console console) {
        this.console = console;
    }

    @Override
    public void declare(Options options) {
        options.describe(
                "Estimate a model from a log of state, action, next_state and reward, or of id, time, state, action and reward.",
                "howard fit log.csv -o model.csv --min-count 5");
        options.argument("LOG", true, "A table, or - for standard input.", given -> source.source = given);
        source.declareReading(options);
        options.value(
                "--min-count N",
                Long.class,
                "Drop the state-action pairs seen fewer times.",
                given -> minCount = given);
        options.required("-o --output FILE", "A .csv, .tsv or .parquet file.", given -> output = given);
    }

    @Override
    public int run() throws IOException {
        Path file = Destination.of(output, source.inputs());
        source.requireUseOfMinimize();
        ReadOptions options = source.options(Set.of(), true);
        Fit fit = source.source.equals("-")
                ? Models.fit(console.in(), options, minCount)
                : Models.fit(Path.of(source.source), options, minCount);
        Models.write(fit, file);
        fit.model().notes().forEach(note -> console.tell("note: " + note));
        long enough = Math.max(MIN_OBSERVATIONS, minCount);
        List<Fit.Seen> thin =
                fit.pairs().stream().filter(pair -> pair.count() < enough).toList();
        console.print(thin.size() + " of " + fit.pairs().size() + " state-action pairs were seen fewer than " + enough
                + " times");
        for (Fit.Seen pair : thin.subList(0, Math.min(MAX_PAIRS_SHOWN, thin.size()))) {
            console.print("  state '" + pair.state() + "', action '" + pair.action() + "': " + pair.count()
                    + (pair.count() < minCount ? ", dropped" : ""));
        }
        return 0;
    }
}
