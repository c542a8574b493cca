package dev.howard.cli;

import dev.howard.io.data.Answer;
import dev.howard.io.remote.Remote;
import dev.howard.model.ModelException;
import dev.howard.model.Policy;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.ServiceLoader;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Whether to work on Spark, and where. */
final class SparkOptions {
    /** Empty for the default. */
    private @Nullable String master;

    private @Nullable Integer partitions;

    void declare(Options options) {
        options.optional(
                "--spark MASTER",
                "Work on Apache Spark: local[2] (default), or a cluster's URL.",
                given -> master = given);
        options.value(
                "--partitions N",
                Integer.class,
                "On Spark, how many to cut the states into.",
                given -> partitions = given);
    }

    boolean isWanted() {
        if (master == null && partitions != null) {
            throw new ModelException("--partitions goes with --spark");
        }
        return master != null;
    }

    /** Refuses an option that was given, if the work is on Spark. */
    void refuse(String option, boolean given) {
        if (given && isWanted()) {
            throw new ModelException(option + " does not work with --spark; leave out one of them");
        }
    }

    /** Solves, or evaluates the policy if there is one. */
    Answer run(ModelCommand command, @Nullable Policy<String, String> policy) {
        ModelOptions source = command.source;
        SolverOptions settings = command.settings;
        settings.forEachOfOneMachine(this::refuse);
        refuse("--subject-to", !command.goal.limits.isEmpty());
        refuse("--nature", command.goal.nature != null);
        refuse("--confidence", command.goal.confidence != null);
        refuse("standard input", source.source.equals("-"));
        Remote remote = ServiceLoader.load(Remote.class)
                .findFirst()
                .orElseThrow(() -> new ModelException(
                        "this installation has no Spark; make one that has with: mvn -Pspark package"));
        Remote.Request request = new Remote.Request(
                master == null || master.isEmpty() ? null : master,
                command.goal.with(source.minimize)::resolve,
                policy,
                partitions,
                settings.tolerance,
                settings.maxRounds,
                settings.timeLimit == null ? null : SolverOptions.duration("--time-limit", settings.timeLimit),
                settings.watcher(command.console, command.progress),
                settings.trace ? command.console::tell : traffic -> {});
        return isTable(source)
                ? remote.solve(source.source, source.options(Set.of(), true), request)
                : remote.solve(source.recipe(), request);
    }

    /** Whether Spark itself reads the model, and so no machine reads all of it. */
    private static boolean isTable(ModelOptions source) {
        String name = source.source.toLowerCase(Locale.ROOT);
        return source.rewards == null
                && source.settings.isEmpty()
                && (name.matches(".*\\.((csv|tsv|txt)(\\.gz)?|parquet|pq)/?|\\w+:/.*")
                        || (!source.isCode() && Files.isDirectory(Path.of(source.source))));
    }
}
