package dev.howard.cli;

import dev.howard.io.Models;
import dev.howard.io.data.Model;
import dev.howard.model.ModelException;
import java.io.IOException;
import java.nio.file.Path;

final class ConvertCommand implements Subcommand {
    private final Console console;

    final ModelOptions source = new ModelOptions();
    String output = "";

    ConvertCommand(Console console) {
        this.console = console;
    }

    @Override
    public void declare(Options options) {
        options.describe("Write a model in another format.");
        source.declare(options);
        options.required(
                "-o --output FILE", "A .csv, .tsv, .parquet, .npz, .tra, .drn or .umb file.", given -> output = given);
    }

    @Override
    public int run() throws IOException {
        Path file = Destination.of(output, source.inputs());
        source.requireUseOfMinimize();
        Model model = source.loadAlone(console);
        Model.Rewards rewards = model.rewards();
        if (!rewards.read() && !rewards.structures().isEmpty()) {
            throw new ModelException(source.source + ": its reward structures are " + rewards.structures()
                    + ", and the new file keeps one; choose it with --rewards NAME");
        }
        Models.write(model, file).forEach(loss -> console.tell("note: " + loss));
        return 0;
    }
}
