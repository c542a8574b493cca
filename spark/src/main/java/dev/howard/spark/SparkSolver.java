package dev.howard.spark;

import dev.howard.block.BlockProblem;
import dev.howard.block.BlockSolver;
import dev.howard.io.code.Problems;
import dev.howard.io.data.Model;
import dev.howard.method.Round;
import dev.howard.method.Status;
import dev.howard.model.Exits;
import dev.howard.model.ModelException;
import dev.howard.model.Objective;
import dev.howard.model.Policy;
import dev.howard.model.Problem;
import dev.howard.run.Monitor;
import dev.howard.run.Run;
import dev.howard.sparse.WorkerPool;
import java.io.IOException;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.jspecify.annotations.Nullable;

/**
 * Solves a model on Spark, or evaluates a policy, under any criterion but reach. Without a discount or a horizon, the
 * model must be a stochastic shortest path problem, or have one gain for all states. States and actions are text.
 *
 * <pre>{@code
 * try (SparkSolution best = SparkSolver.of(spark.read().parquet(path), Objective.discounted(0.95)).solve()) {
 *     best.rows().write().parquet(out);
 * }
 * }</pre>
 *
 * <p>A solver is immutable: each setting returns a new one. A run throws {@link ModelException} if the model is not valid,
 * or does not suit the objective.
 */
public final class SparkSolver {
    /** Less is not worth a partition of its own. */
    private static final double SMALLEST_PARTITION = 4e6;

    private static final double LARGEST_PARTITION = 1e9;

    /** A solve that has lost both copies of a partition's values starts again, so many times at most. */
    private static final int RESTARTS = 3;

    private final SparkSession spark;
    private final Supplier<ModelSource> source;
    private final Objective objective;
    private int partitions;
    private double tolerance = 1e-6;
    private long maxRounds = Long.MAX_VALUE;
    private long maxNanos = Long.MAX_VALUE;
    private Consumer<Round> watcher = round -> {};
    private Consumer<List<String>> loaded = notes -> {};

    /** Makes the same problem on any machine. */
    @FunctionalInterface
    public interface Recipe extends Supplier<Problem<?, ?>>, Serializable {}

    SparkSolver(SparkSession spark, Supplier<ModelSource> source, Objective objective) {
        check(objective);
        this.spark = spark;
        this.source = source;
        this.objective = objective;
    }

    /**
     * For a table of transitions in any order, with the columns and the rules of a CSV model. Reading it must give the same
     * rows each time. A column of costs is minimised, unless the objective says otherwise.
     */
    public static SparkSolver of(Dataset<Row> transitions, Objective objective) {
        return of(transitions, objective, Exits.DECLARED);
    }

    /** The same, with more states that end the process. */
    public static SparkSolver of(Dataset<Row> transitions, Objective objective, Exits exits) {
        try {
            Excerpts table = Excerpts.of(transitions);
            Set<String> permitted = new HashSet<>(exits.permitted());
            objective.target().ifPresent(permitted::add);
            Exits withTarget = new Exits(exits.terminal(), permitted, exits.infer());
            boolean costs = table.heading().costs() || objective.minimize();
            return new SparkSolver(
                    transitions.sparkSession(),
                    () -> new TableSource(table, withTarget, costs, false),
                    costs && objective.direction() == Objective.Direction.AS_THE_MODEL
                            ? objective.minimizing()
                            : objective);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /**
     * For a model in code, with its own objective. Each partition generates its own rows. Give the model a {@link
     * dev.howard.model.Space}, or each JVM must first explore all of it.
     */
    public static SparkSolver of(SparkSession spark, Recipe recipe) {
        PerJvm<Model> model = new PerJvm<>(() -> Problems.build(recipe.get(), Map.of()));
        return new SparkSolver(
                spark,
                () -> new GeneratedSource(context(spark), model),
                model.get().objective().orElseThrow());
    }

    /** An optimal policy and its values. */
    public SparkSolution solve() {
        return run(null);
    }

    /** The values of a policy, which must be serializable. Each partition asks it about its own states. */
    public SparkSolution evaluate(Policy<String, String> policy) {
        require(policy instanceof Serializable, "a policy goes to the executors, so it must be Serializable");
        return run(policy);
    }

    /** Sets into how many partitions the states are cut: by default one for each core, or more if memory needs it. */
    public SparkSolver partitions(int count) {
        require(count >= 1, "the number of partitions must be 1 or more, not " + count);
        return with(next -> next.partitions = count);
    }

    /** Sets how near each value is to its bounds, as {@link dev.howard.solve.Solver#tolerance} does. */
    public SparkSolver tolerance(double relative) {
        require(relative > 0 && relative < 1, "the tolerance must be above 0 and below 1, not " + relative);
        return with(next -> next.tolerance = relative);
    }

    /** Ends a run after so many rounds. */
    public SparkSolver maxRounds(long rounds) {
        require(rounds >= 1, "the limit on rounds must be 1 or more, not " + rounds);
        return with(next -> next.maxRounds = rounds);
    }

    /** Ends a run with the first round that ends so long after the model was loaded. */
    public SparkSolver timeLimit(Duration limit) {
        require(!limit.isNegative(), "the time limit must not be negative");
        return with(next -> next.maxNanos = TimeUnit.NANOSECONDS.convert(limit));
    }

    /** Shows each round to a watcher as it ends, on the caller's thread. */
    public SparkSolver watch(Consumer<Round> each) {
        return with(next -> next.watcher = each);
    }

    /** Tells a listener when the partitions have their transitions, with the notes on how they were read. */
    SparkSolver whenLoaded(Consumer<List<String>> listener) {
        return with(next -> next.loaded = listener);
    }

    private SparkSolver with(Consumer<SparkSolver> change) {
        SparkSolver next = new SparkSolver(spark, source, objective);
        next.partitions = partitions;
        next.tolerance = tolerance;
        next.maxRounds = maxRounds;
        next.maxNanos = maxNanos;
        next.watcher = watcher;
        next.loaded = loaded;
        change.accept(next);
        return next;
    }

    private SparkSolution run(@Nullable Policy<String, String> policy) {
        ModelSource transitions = source.get();
        Broadcast<JavaSerialized<Policy<String, String>>> given =
                policy == null ? null : context(spark).broadcast(new JavaSerialized<>(policy));
        // An objective is not serializable, and its parts are.
        Objective.Criterion criterion = objective.criterion();
        BigDecimal discount = objective.exactDiscount();
        Objective.Direction direction = objective.direction();
        String target = objective.target().orElse(null);
        ModelSource.Partitioning partitioning = transitions.partition(
                partitions > 0 ? partitions : partitionsFor(transitions.bytes()), (block, select) -> {
                    Optional<String> until = Optional.ofNullable(target);
                    Objective sent =
                            new Objective(criterion, discount, direction, OptionalInt.empty(), until, Optional.empty());
                    return BlockProblem.of(
                            block,
                            sent,
                            until.map(select).orElseGet(BitSet::new),
                            given == null ? null : given.value().item);
                });
        try (SparkCluster cluster = new SparkCluster(partitioning)) {
            loaded.accept(transitions.conclude());
            Monitor monitor = new Monitor(maxRounds, maxNanos, /* unit= */ 1, watcher);
            return solve(
                    cluster,
                    Run.byDefault(WorkerPool.SERIAL, monitor),
                    policy == null ? Status.OPTIMAL : Status.EVALUATED);
        }
    }

    private SparkSolution solve(SparkCluster cluster, Run run, Status done) {
        for (int restarts = 0; ; restarts++) {
            try {
                cluster.start();
                Status status = BlockSolver.solve(cluster, objective, tolerance, run, done);
                return new SparkSolution(
                        spark,
                        cluster.answers(),
                        objective.minimize(),
                        done == Status.EVALUATED,
                        status,
                        run.monitor().rounds());
            } catch (Jobs.ExecutorsLost e) {
                if (restarts == RESTARTS) {
                    throw e;
                }
            }
        }
    }

    /** Few partitions need few steps and exchange little. A task needs about eight times its partition, to make and use it. */
    private int partitionsFor(double bytes) {
        JavaSparkContext context = context(spark);
        int tasks = context.isLocal()
                ? context.defaultParallelism()
                : context.getConf().getInt("spark.executor.cores", 0);
        double heapOfATask = Jobs.collect(context.parallelize(List.of(tasks), 1).map(count -> {
                    Runtime jvm = Runtime.getRuntime();
                    return new JavaSerialized<>(
                            (double) jvm.maxMemory() / (count > 0 ? count : jvm.availableProcessors()));
                }))
                .get(0);
        double cores = context.defaultParallelism();
        double needed = Math.ceil(bytes / Math.min(LARGEST_PARTITION, heapOfATask / 8) / cores) * cores;
        return (int) Math.max(1, Math.min(needed, Math.ceil(bytes / SMALLEST_PARTITION)));
    }

    static void check(Objective objective) {
        require(
                BlockSolver.handles(objective),
                "on Spark, howard lacks "
                        + (objective.isSoft()
                                ? "soft choices"
                                : objective.horizon().isPresent() ? "targets within a horizon" : "the reach criterion")
                        + "; solve that on one machine");
    }

    static JavaSparkContext context(SparkSession spark) {
        return JavaSparkContext.fromSparkContext(spark.sparkContext());
    }

    private static void require(boolean condition, String message) {
        if (!condition) {
            throw new ModelException(message);
        }
    }
}
