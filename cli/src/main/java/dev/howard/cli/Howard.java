package dev.howard.cli;

import dev.howard.io.code.Problems;
import dev.howard.io.text.Decimals;
import dev.howard.model.ModelException;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.util.List;
import picocli.CommandLine;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.UnmatchedArgumentException;

/** The entry point. It turns each way of failing into one message and an exit code. */
public final class Howard {
    static final int BAD_INPUT = 2;
    static final int STOPPED_EARLY = 3;

    private static final List<String> COMMANDS = List.of(
            "solve",
            "evaluate",
            "improve",
            "iterate",
            "explain",
            "simulate",
            "sweep",
            "frontier",
            "verify",
            "bench",
            "check",
            "convert",
            "fit",
            "examples",
            "completion");

    private Howard() {}

    /** Runs a command, and exits with its code. */
    public static void main(String[] arguments) {
        Decimals.prepare();
        TrainingRun.runIfAsked();
        Writer out = new BufferedWriter(new OutputStreamWriter(new StandardOutput(), StandardCharsets.UTF_8));
        Signals.exit(
                run(new Console(System.in, out, new PrintWriter(System.err, true, StandardCharsets.UTF_8)), arguments));
    }

    /** The command that some arguments name, or else all. */
    static CommandLine commandLine(Console console, String... arguments) {
        CommandLine line = Options.of(new NoCommand(console)).setCommandName("howard");
        line.getCommandSpec()
                .addOption(
                        OptionSpec.builder("help").usageHelp(true).hidden(true).build());
        // Describing a command to picocli takes longer than solving a small model, so only the one in use is.
        boolean known = arguments.length > 0 && COMMANDS.contains(arguments[0]);
        for (String name : known ? List.of(arguments[0]) : COMMANDS) {
            line.addSubcommand(name, Options.of(command(name, console)));
        }
        return line.setOut(new PrintWriter(console.out(), true))
                .setErr(console.err())
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setExpandAtFiles(false);
    }

    static int run(Console console, String... arguments) {
        CommandLine line = commandLine(console, arguments);
        try {
            CommandLine.ParseResult parsed = line.parseArgs(arguments);
            if (CommandLine.printHelpIfRequested(parsed)) {
                return 0;
            }
            int code = Options.run(parsed);
            console.out().flush();
            return code;
        } catch (ParameterException e) {
            return refuse(
                    console,
                    e.getMessage() + suggestion(e) + "; see "
                            + e.getCommandLine().getCommandSpec().qualifiedName() + " --help");
        } catch (ModelException e) {
            return refuse(console, String.valueOf(e.getMessage()));
        } catch (IOException | UncheckedIOException e) {
            // A reader that has seen enough, as head does, is no fault.
            return String.valueOf(e.getMessage()).contains("Broken pipe")
                    ? 0
                    : refuse(console, "cannot write the output: " + e.getMessage());
        } catch (RuntimeException | StackOverflowError | AssertionError e) {
            // A model that is not stored runs its code while it is solved.
            ModelException fault = Problems.blame(e).orElse(null);
            if (fault == null) {
                throw e;
            }
            return refuse(console, String.valueOf(fault.getMessage()));
        } catch (OutOfMemoryError e) {
            long megabytes = Runtime.getRuntime().maxMemory() >> 20;
            return refuse(
                    console,
                    "out of memory (" + e.getMessage() + ") with a heap of " + megabytes
                            + " MB. Solving with a discount takes about 20 bytes a transition, 30 a state-action pair and 200 a state;"
                            + " without one, up to four times as much. Allow more, as in HOWARD_JAVA_OPTS=-Xmx"
                            + 4 * megabytes + "m");
        }
    }

    private static Subcommand command(String name, Console console) {
        return switch (name) {
            case "solve" -> new SolveCommand(console);
            case "evaluate" -> new EvaluateCommand(console);
            case "improve" -> new ImproveCommand(console);
            case "iterate" -> new IterateCommand(console);
            case "explain" -> new ExplainCommand(console);
            case "simulate" -> new SimulateCommand(console);
            case "frontier" -> new FrontierCommand(console);
            case "sweep" -> new SweepCommand(console);
            case "completion" -> new CompletionCommand(console);
            case "verify" -> new VerifyCommand(console);
            case "bench" -> new BenchCommand(console);
            case "check" -> new CheckCommand(console);
            case "convert" -> new ConvertCommand(console);
            case "fit" -> new FitCommand(console);
            default -> new ExamplesCommand(console);
        };
    }

    private static String suggestion(ParameterException fault) {
        List<String> near =
                fault instanceof UnmatchedArgumentException unmatched ? unmatched.getSuggestions() : List.of();
        return near.isEmpty() ? "" : " (did you mean " + String.join(" or ", near) + "?)";
    }

    private static int refuse(Console console, String message) {
        console.tell("howard: " + message);
        return BAD_INPUT;
    }
}
