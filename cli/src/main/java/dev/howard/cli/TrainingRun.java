package dev.howard.cli;

import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Runs the usual commands once, so that the launcher can archive the classes that they load. */
final class TrainingRun {
    private static final String WALK = """
            mdp
            const int N;
            formula near = x > N - 2;
            module walk
              x : [0..N];
              [go] x < N -> 0.8 : (x'=x+1) + 0.2 : (x'=max(0, x-1));
              [] !near -> true;
            endmodule
            module watch
              y : bool;
              [go] true -> 0.1 : (y'=!y) + 0.9 : true;
            endmodule
            label "near" = near;
            rewards true : 1; [go] y : mod(x, 2); endrewards
            """;

    private static final String COIN = """
            {"jani-version": 1, "type": "dtmc", "variables": [{"name": "heads", "type": "bool", "initial-value": false}],
             "automata": [{"name": "coin", "locations": [{"name": "l"}], "initial-locations": ["l"], "edges": [
               {"location": "l", "destinations": [{"location": "l", "probability": {"exp": 0.5}},
                 {"location": "l", "probability": {"exp": 0.5}, "assignments": [{"ref": "heads", "value": true}]}]}]}],
             "system": {"elements": [{"automaton": "coin"}]},
             "properties": [{"name": "p", "expression": {"op": "Pmin", "exp": {"op": "F", "exp": "heads"}}}]}
            """;

    private TrainingRun() {}

    /** The launcher asks in a property, so that what the JVM loads to start a jar is archived too. */
    static void runIfAsked() {
        String model = System.getProperty("howard.training");
        if (model != null) {
            try {
                Files.writeString(Path.of(model + ".prism"), WALK);
                Files.writeString(Path.of(model + ".jani"), COIN);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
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
        Howard.run(
                console,
                "solve",
                model + ".prism",
                "--property",
                "Rmin=? [ F x=N ]",
                "--set",
                "N=6000",
                "--format",
                "json");
        Howard.run(console, "solve", model + ".prism", "--property", "Pmax=? [ !y U x=N ]", "--set", "N=5");
        Howard.run(console, "solve", model + ".jani");
        Howard.run(console, "convert", model, "-o", model + ".npz");
        Howard.run(console, "solve", model + ".npz", "--discount", "0.9", "-o", model + ".answer.npz");
    }
}
