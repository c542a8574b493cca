package dev.howard.io.remote;

import dev.howard.io.data.Answer;
import dev.howard.io.data.Model;
import dev.howard.io.data.ReadOptions;
import dev.howard.method.Round;
import dev.howard.model.Objective;
import dev.howard.model.Policy;
import java.io.Serializable;
import java.time.Duration;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Solves a model on a cluster. */
public interface Remote {
    /** Solves a table of transitions, which the cluster reads from a path or a URI. */
    Answer solve(String table, ReadOptions options, Request request);

    /** Solves a model that each machine makes for itself. */
    Answer solve(Recipe recipe, Request request);

    /** Makes the same model wherever it is called. */
    @FunctionalInterface
    interface Recipe extends Supplier<Model>, Serializable {}

    /**
     * What to do. A setting that is null keeps its default.
     *
     * @param master the cluster's URL
     * @param objective from the objective that the model states, and whether its rewards are costs
     * @param policy to evaluate, in place of solving
     * @param partitions into how many to cut the states
     * @param tolerance as for {@link dev.howard.solve.Solver#tolerance}
     * @param maxRounds after how many rounds to stop
     * @param timeLimit after how long to stop
     * @param watcher is shown each round
     * @param traffic is told, at the end, the jobs of the solve and the bytes that they exchanged
     */
    record Request(
            @Nullable String master,
            BiFunction<Optional<Objective>, Boolean, Objective> objective,
            @Nullable Policy<String, String> policy,
            @Nullable Integer partitions,
            @Nullable Double tolerance,
            @Nullable Long maxRounds,
            @Nullable Duration timeLimit,
            Consumer<Round> watcher,
            Consumer<String> traffic) {}
}
