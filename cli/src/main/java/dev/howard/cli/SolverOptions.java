package dev.howard.cli;

import dev.howard.io.Policies;
import dev.howard.io.data.Model;
import dev.howard.method.Evaluation;
import dev.howard.method.Method;
import dev.howard.method.Round;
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
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** How to solve. */
final class SolverOptions {
    @Nullable
    String policy;

    Method method = Method.AUTO;

    @Nullable
    Integer sweeps;

    String evaluation = "auto";

    @Nullable
    String values;

    @Nullable
    String finalValues;

    @Nullable
    String order;

    @Nullable
    Double tolerance;

    @Nullable
    Integer threads;

    @Nullable
    Long maxRounds;

    @Nullable
    String timeLimit;

    boolean trace;

    void declare(Options options) {
        options.text(
                "--policy POLICY", "A file, an earlier answer, uniform, or always:ACTION.", given -> policy = given);
        options.value(
                "--method M",
                Method.class,
                "auto (default), policy, modified, value or async.",
                given -> method = given);
        options.value(
                "--sweeps K", Integer.class, "The sweeps in a round of the modified method.", given -> sweeps = given);
        options.text(
                "--evaluation E", "auto (default), sweep, in-place, krylov or direct.", given -> evaluation = given);
        options.text("--values FILE", "The values to start from.", given -> values = given);
        options.text("--final-values FILE", "What states are worth at the horizon.", given -> finalValues = given);
        options.text("--order FILE", "The order of states for the async method.", given -> order = given);
        options.value(
                "--tolerance T",
                Double.class,
                "The relative distance of values from their bounds (default: 1e-6).",
                given -> tolerance = given);
        options.value(
                "--threads N",
                Integer.class,
                "The most threads to use (default: one for each core).",
                given -> threads = given);
        options.value("--max-rounds N", Long.class, "Stop after so many rounds.", given -> maxRounds = given);
        options.text(
                "--time-limit D",
                "Stop all work so long after loading, such as 500ms, 30s, 5m or 2h.",
                given -> timeLimit = given);
        options.flag("--trace", "Print each round to standard error.", given -> trace = given);
    }

    Solver<String, String> configure(Model model, Objective objective, Charset encoding, Notes notes) {
        Mdp<String, String> mdp = model.mdp();
        Solver<String, String> solver = model.solver(objective).method(method).evaluation(evaluation());
        solver = sweeps == null ? solver : solver.sweeps(sweeps);
        solver = values == null
                ? solver
                : solver.startValues(Policies.values(Path.of(values), mdp, encoding, notes::add));
        solver = order == null ? solver : solver.order(Policies.states(Path.of(order), mdp, encoding));
        solver = tolerance == null ? solver : solver.tolerance(tolerance);
        solver = threads == null ? solver : solver.threads(threads);
        return maxRounds == null ? solver : solver.maxRounds(maxRounds);
    }

    Consumer<Round> watcher(Console console, Progress progress) {
        long[] count = {0};
        return !trace
                ? progress::note
                : round -> console.tell(String.format(
                        Locale.ROOT,
                        "round %d: %d changed, %d sweeps, residual %.3g, bound %.3g",
                        ++count[0],
                        round.changed(),
                        round.sweeps(),
                        round.residual(),
                        round.bound()));
    }

    /** Names each option that says how to solve or evaluate, and says whether it was given. */
    void forEachOfMethod(BiConsumer<String, Boolean> action) {
        action.accept("--method", method != Method.AUTO);
        action.accept("--sweeps", sweeps != null);
        action.accept("--evaluation", evaluation() != Evaluation.AUTO);
        action.accept("--order", order != null);
    }

    /** The same for each option that only one machine can follow. */
    void forEachOfOneMachine(BiConsumer<String, Boolean> action) {
        forEachOfMethod(action);
        action.accept("--values", values != null);
        action.accept("--final-values", finalValues != null);
        action.accept("--threads", threads != null);
    }

    /** {@code reader} reads a policy from a file. */
    Optional<Policy<String, String>> policy(Function<Path, Policy<String, String>> reader) {
        return Optional.ofNullable(policy)
                .map(name -> name.equals("uniform")
                        ? Policy.uniform()
                        : name.startsWith("always:")
                                ? Policy.always(name.substring("always:".length()))
                                : reader.apply(Path.of(name)));
    }

    static ModelException noPolicy() {
        return new ModelException("say which policy: --policy FILE, uniform or always:ACTION");
    }

    Optional<ToDoubleFunction<String>> finalValues(Mdp<String, String> mdp, Charset encoding, Notes notes) {
        return Optional.ofNullable(finalValues).map(name -> Policies.values(Path.of(name), mdp, encoding, notes::add));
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
