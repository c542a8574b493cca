package dev.howard.cli;

import dev.howard.io.Models;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Set;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(description = "Write a model in another format.")
final class ConvertCommand implements Task {
    private final Console console;

    @Mixin
    final ModelOptions source = new ModelOptions();

    @Option(
            names = {"-o", "--output"},
            required = true,
            paramLabel = "FILE",
            description = "A .csv, .tsv, .parquet, .npz, .tra, .drn or .umb file.")
    String output = "";

    ConvertCommand(Console console) {
        this.console = console;
    }

    @Override
    public int run() throws IOException {
        Path file = Destination.of(output, source.inputs());
        Models.write(source.load(console, Set.of(), true), file).forEach(loss -> console.tell("note: " + loss));
        return 0;
    }
}
