package dev.howard.spark;

import dev.howard.certify.BoundedValues;
import dev.howard.io.base.Mixture;
import dev.howard.method.Round;
import dev.howard.method.Status;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.StructType;

/**
 * A policy with its values, and proven bounds on them, as {@link dev.howard.solve.Solution} has them. It stays cached in
 * the cluster until it is closed.
 */
public final class SparkSolution implements AutoCloseable {
    final JavaRDD<JavaSerialized<PartitionAnswer>> answers;

    private final SparkSession spark;
    private final boolean costs;
    private final boolean evaluated;
    private final Status status;
    private final List<Round> rounds;

    SparkSolution(
            SparkSession spark,
            JavaRDD<JavaSerialized<PartitionAnswer>> answers,
            boolean costs,
            boolean evaluated,
            Status status,
            List<Round> rounds) {
        this.spark = spark;
        this.answers = answers;
        this.costs = costs;
        this.evaluated = evaluated;
        this.status = status;
        this.rounds = rounds;
    }

    /**
     * A row for each state: {@code state}, {@code action} (null if it is terminal), {@code value}, {@code lower}, {@code upper}.
     * After an evaluation there is also {@code policy}. Where the policy mixes, that has its shares as JSON, and the action
     * is {@code mixed}.
     */
    public Dataset<Row> rows() {
        boolean negated = costs;
        JavaRDD<Row> rows = answers.flatMap(
                wrapper -> IntStream.range(0, wrapper.item.states().size())
                        .mapToObj(state -> row(wrapper.item, state, negated))
                        .iterator());
        Dataset<Row> all = spark.createDataFrame(
                rows,
                StructType.fromDDL(
                        "state STRING, action STRING, value DOUBLE, lower DOUBLE, upper DOUBLE, policy STRING"));
        return evaluated ? all : all.drop("policy");
    }

    private static Row row(PartitionAnswer partition, int state, boolean negated) {
        BoundedValues answer = partition.answer();
        Map<String, Double> shares = partition.shares().get(state);
        boolean mixed = shares != null && shares.size() > 1;
        return RowFactory.create(
                partition.states().get(state),
                shares == null
                        ? null
                        : mixed ? Mixture.NAME : shares.keySet().iterator().next(),
                negated ? 0 - answer.value[state] : answer.value[state],
                negated ? 0 - answer.upper[state] : answer.lower[state],
                negated ? 0 - answer.lower[state] : answer.upper[state],
                shares != null && mixed ? new Mixture(shares).toString() : null);
    }

    /** Whether the tolerance was met, or else what ended the run. */
    public Status status() {
        return status;
    }

    /** The steps, in order. Each was one Spark job. */
    public List<Round> rounds() {
        return rounds;
    }

    /** Releases the answer. Its rows cannot be read afterwards. */
    @Override
    public void close() {
        Jobs.runUninterruptibly(() -> answers.unpersist(false));
    }
}
