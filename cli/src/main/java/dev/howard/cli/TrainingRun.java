package dev.howard.cli;

import java.io.InputStream;
import java.io.PrintWriter;
import java.io.Writer;
import java.util.List;

/** Runs the usual commands once, so that the launcher can archive the classes that they load. */
final class TrainingRun {
    private TrainingRun() {}

    /** The launcher asks in a property, so that what the JVM loads to start a jar is archived too. */
    static void runIfAsked() {
        String model = System.getProperty("howard.training");
        if (model != null) {
            run(model);
        }
    }

    /** Takes the path of a small CSV model, and writes beside it. */
    private static void run(String model) {
        Console console =
                new Console(InputStream.nullInputStream(), Writer.nullWriter(), new PrintWriter(Writer.nullWriter()));
        for (String format : List.of("table", "csv", "json")) {
            Howard.run(console, "solve", model, "--discount", "0.9", "--format", format);
        }
        Howard.run(console, "evaluate", "example:gridworld", "--policy", "uniform");
        Howard.run(console, "convert", model, "-o", model + ".npz");
        Howard.run(console, "solve", model + ".npz", "--discount", "0.9", "-o", model + ".answer.npz");
    }
}
