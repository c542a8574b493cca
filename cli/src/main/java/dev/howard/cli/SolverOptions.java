package dev.howard.cli;

import dev.howard.io.Policies;
import dev.howard.method.Evaluation;
import dev.howard.method.Method;
import dev.howard.model.Mdp;
import dev.howard.model.ModelException;
import dev.howard.model.Objective;
import dev.howard.model.Policy;
import dev.howard.solve.Solver;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** How to solve. */
final class SolverOptions {
    @Option(
            names = "--policy",
            paramLabel = "POLICY",
            description = "A file, an earlier answer, uniform, or always:ACTION.")
    @Nullable
    String policy;

    @Option(names = "--method", paramLabel = "M", description = "auto (default), policy, modified, value or async.")
    Method method = Method.AUTO;

    @Option(names = "--sweeps", paramLabel = "K", description = "The sweeps in a round of the modified method.")
    @Nullable
    Integer sweeps;

    @Option(
            names = "--evaluation",
            paramLabel = "E",
            description = "auto (default), sweep, in-place, krylov or direct.")
    String evaluation = "auto";

    @Option(names = "--values", paramLabel = "FILE", description = "The values to start from.")
    @Nullable
    String values;

    @Option(names = "--final-values", paramLabel = "FILE", description = "What states are worth at the horizon.")
    @Nullable
    String finalValues;

    @Option(names = "--order", paramLabel = "FILE", description = "The order of states for the async method.")
    @Nullable
    String order;

    @Option(
            names = "--tolerance",
            paramLabel = "T",
            description = "The relative distance of values from their bounds (default: 1e-6).")
    @Nullable
    Double tolerance;

    @Option(
            names = "--threads",
            paramLabel = "N",
            description = "The most threads to use (default: one for each core).")
    @Nullable
    Integer threads;

    @Option(names = "--max-rounds", paramLabel = "N", description = "Stop after so many rounds.")
    @Nullable
    Long maxRounds;

    @Option(
            names = "--time-limit",
            paramLabel = "D",
            description = "Stop solving after a time such as 500ms, 30s, 5m or 2h.")
    @Nullable
    String timeLimit;

    @Option(names = "--trace", description = "Print each round to standard error.")
    boolean trace;

    Solver<String, String> configure(Mdp<String, String> mdp, Objective objective, Charset encoding, Console console) {
        Solver<String, String> solver = Solver.of(mdp, objective).method(method).evaluation(evaluation());
        solver = sweeps == null ? solver : solver.sweeps(sweeps);
        solver = values == null ? solver : solver.startValues(Policies.values(Path.of(values), mdp, encoding));
        solver = order == null ? solver : solver.order(Policies.states(Path.of(order), mdp, encoding));
        solver = tolerance == null ? solver : solver.tolerance(tolerance);
        solver = threads == null ? solver : solver.threads(threads);
        solver = maxRounds == null ? solver : solver.maxRounds(maxRounds);
        solver = timeLimit == null ? solver : solver.timeLimit(duration("--time-limit", timeLimit));
        long[] count = {0};
        return !trace
                ? solver
                : solver.watch(round -> console.tell(String.format(
                        Locale.ROOT,
                        "round %d: %d changed, %d sweeps, residual %.3g, bound %.3g",
                        ++count[0],
                        round.changed(),
                        round.sweeps(),
                        round.residual(),
                        round.bound())));
    }

    Optional<Policy<String, String>> policy(Mdp<String, String> mdp, Charset encoding) {
        return Optional.ofNullable(policy)
                .map(name -> name.equals("uniform")
                        ? Policy.uniform()
                        : name.startsWith("always:")
                                ? Policy.always(name.substring("always:".length()))
                                : Policies.read(Path.of(name), mdp, encoding));
    }

    Optional<ToDoubleFunction<String>> finalValues(Mdp<String, String> mdp, Charset encoding) {
        return Optional.ofNullable(finalValues).map(name -> Policies.values(Path.of(name), mdp, encoding));
    }

    Stream<@Nullable String> inputs() {
        return Stream.of(policy, values, finalValues, order);
    }

    private Evaluation evaluation() {
        return Arrays.stream(Evaluation.values())
                .filter(way -> way.name().replace('_', '-').equalsIgnoreCase(evaluation))
                .findFirst()
                .orElseThrow(() -> new ModelException(
                        "--evaluation is auto, sweep, in-place, krylov or direct, not '" + evaluation + "'"));
    }

    static Duration duration(String option, String text) {
        Matcher parts = Pattern.compile("(\\d*\\.?\\d+) ?(ms|s|m|min|h|)").matcher(text);
        if (!parts.matches()) {
            throw new ModelException(option + " takes a time such as 500ms, 30s, 5m or 2h, not '" + text + "'");
        }
        double nanos = switch (parts.group(2)) {
            case "ms" -> 1e6;
            case "m", "min" -> 60e9;
            case "h" -> 3600e9;
            default -> 1e9;
        };
        return Duration.ofNanos((long) Math.min(1e18, Double.parseDouble(parts.group(1)) * nanos));
    }
}
