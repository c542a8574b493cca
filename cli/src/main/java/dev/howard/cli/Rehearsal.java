package dev.howard.cli;

import java.io.InputStream;
import java.io.PrintWriter;
import java.io.Writer;
import java.util.List;

/** Runs the usual commands once, so that the launcher can archive the classes that they load. */
public final class Rehearsal {
    private Rehearsal() {}

    /** Takes the path of a small CSV model, and writes beside it. */
    public static void main(String[] arguments) {
        String model = arguments[0];
        Console console =
                new Console(InputStream.nullInputStream(), Writer.nullWriter(), new PrintWriter(Writer.nullWriter()));
        for (String format : List.of("table", "csv", "json")) {
            Howard.run(console, "solve", model, "--discount", "0.9", "--format", format);
        }
        Howard.run(console, "solve", model, "--discount", "0.9");
        Howard.run(console, "evaluate", "example:gridworld", "--policy", "uniform");
        Howard.run(console, "convert", model, "-o", model + ".npz");
        Howard.run(console, "solve", model + ".npz", "--discount", "0.9", "-o", model + ".answer.npz");
        // Last, since it exits.
        Howard.main(new String[] {"solve", model, "--discount", "0.9"});
    }
}
