package dev.howard.spark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.howard.examples.JacksCarRental;
import dev.howard.io.Models;
import dev.howard.io.base.Mixture;
import dev.howard.method.Status;
import dev.howard.model.Exits;
import dev.howard.model.Mdp;
import dev.howard.model.MdpBuilder;
import dev.howard.model.ModelException;
import dev.howard.model.Objective;
import dev.howard.model.Policy;
import dev.howard.solve.Solution;
import dev.howard.solve.Solver;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.StructType;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Spark in this JVM, against one machine, which the tests of core hold against exact values. */
final class SparkSolverTest {
    private static final Path CASES = Path.of("../core/src/test/resources/cases");

    private static SparkSession spark;

    @BeforeAll
    static void start() {
        spark = SparkSession.builder()
                .master("local[2]")
                .config("spark.ui.enabled", false)
                .config("spark.driver.bindAddress", "127.0.0.1")
                .config("spark.driver.host", "127.0.0.1")
                .getOrCreate();
    }

    @AfterAll
    static void stop() {
        spark.stop();
    }

    private static SparkSolver csv(Path file, Objective objective) {
        return new SparkSolver(
                spark,
                () -> {
                    try {
                        Excerpts rows =
                                Excerpts.of(SparkSolver.context(spark), file.toString(), StandardCharsets.UTF_8);
                        return new TableSource(rows, Exits.DECLARED, false, false);
                    } catch (IOException e) {
                        throw new AssertionError(e);
                    }
                },
                objective);
    }

    private static Map<String, Row> rows(SparkSolution solution) {
        try (solution) {
            return solution.rows().collectAsList().stream()
                    .collect(Collectors.toMap(row -> row.getString(0), row -> row));
        }
    }

    private static Map<String, Row> assertAgrees(SparkSolution found, Solution<String, String> expected) {
        assertThat(found.status()).isEqualTo(expected.status());
        Map<String, Row> rows = rows(found);
        assertThat(rows.keySet())
                .containsExactlyInAnyOrderElementsOf(expected.mdp().states());
        for (var entry : expected.entries()) {
            Row row = rows.get(entry.state());
            assertThat(row.isNullAt(1)).isEqualTo(expected.shares(entry.state()).isEmpty());
            assertThat(row.getDouble(3)).as("%s", entry).isLessThanOrEqualTo(entry.upper());
            assertThat(row.getDouble(4)).as("%s", entry).isGreaterThanOrEqualTo(entry.lower());
            assertThat(row.getDouble(4) - row.getDouble(3))
                    .isLessThanOrEqualTo(2e-6 * Math.max(1, Math.abs(entry.value())));
        }
        return rows;
    }

    /** A walk on a ring, in shuffled rows, with terminal states and transitions. */
    private static Dataset<Row> ring(MdpBuilder<String, String> same) {
        Random random = new Random(1);
        List<Row> rows = new ArrayList<>();
        for (int state = 0; state < 40; state++) {
            for (String action : List.of("left", "right")) {
                int next = (state + (action.equals("left") ? 39 : 1)) % 40;
                double reward = random.nextGaussian();
                rows.add(RowFactory.create(state, action, next, 0.7, reward, false));
                rows.add(RowFactory.create(state, action, state == 7 ? 99 : state, 0.3, reward + 1, state == 7));
            }
        }
        Collections.shuffle(rows, random);
        for (Row row : rows) {
            String from = row.get(0).toString();
            if (row.getBoolean(5)) {
                same.addTerminal(from, row.getString(1), row.get(2).toString(), row.getDouble(3), row.getDouble(4));
            } else {
                same.add(from, row.getString(1), row.get(2).toString(), row.getDouble(3), row.getDouble(4));
            }
        }
        return spark.createDataFrame(
                rows,
                StructType.fromDDL(
                        "state INT, action STRING, next_state INT, prob DOUBLE, reward DOUBLE, done BOOLEAN"));
    }

    @Test
    void solvesAndEvaluatesADatasetAndKeepsNothing() {
        var builder = Mdp.<String, String>builder();
        Dataset<Row> table = ring(builder);
        Mdp<String, String> mdp = builder.build();
        for (Objective objective : List.of(
                Objective.discounted(0.99).minimizing(), Objective.total().within(3))) {
            SparkSolver solver = SparkSolver.of(table, objective).partitions(3);
            Solver<String, String> alone = Solver.of(mdp, objective);
            Map<String, Row> rows = assertAgrees(solver.solve(), alone.solve());
            alone.solve()
                    .entries()
                    .forEach(entry ->
                            assertThat(rows.get(entry.state()).getString(1)).isEqualTo(entry.action()));
            Row mixed = assertAgrees(solver.evaluate(Policy.uniform()), alone.evaluate(Policy.uniform()))
                    .get("0");
            assertThat(mixed.getString(1)).isEqualTo("mixed");
            assertThat(Mixture.parse(mixed.getAs("policy")).shares()).isEqualTo(Map.of("left", 0.5, "right", 0.5));
        }
        assertThat(SparkSolver.context(spark).getPersistentRDDs()).isEmpty();
    }

    /** The values are those of Sutton and Barto's example, to more digits. */
    @Test
    void solvesAModelInCodeAndStopsEarlyWithTrueBounds() {
        SparkSolver solver = SparkSolver.of(spark, JacksCarRental::new).partitions(2);
        SparkSolution stopped = solver.maxRounds(2).solve();
        assertThat(stopped.status()).isEqualTo(Status.ROUND_LIMIT);
        for (SparkSolution solution : List.of(stopped, solver.solve())) {
            Map<String, Row> rows = rows(solution);
            assertThat(421.414063)
                    .isBetween(
                            rows.get("(0,0)").getDouble(3) - 1e-6,
                            rows.get("(0,0)").getDouble(4) + 1e-6);
            assertThat(636.989607)
                    .isBetween(
                            rows.get("(20,20)").getDouble(3) - 1e-6,
                            rows.get("(20,20)").getDouble(4) + 1e-6);
        }
    }

    @Test
    void anInterruptEndsTheRunWithItsAnswerSoFar() {
        SparkSolution stopped = SparkSolver.of(spark, JacksCarRental::new)
                .partitions(2)
                .watch(round -> Thread.currentThread().interrupt())
                .solve();
        assertThat(Thread.interrupted()).isTrue();
        assertThat(stopped.status()).isEqualTo(Status.INTERRUPTED);
        Row first = rows(stopped).get("(0,0)");
        assertThat(421.414063).isBetween(first.getDouble(3), first.getDouble(4));
    }

    @Test
    void startsAgainWhenAllCopiesOfItsValuesAreLost() {
        SparkSolver solver = SparkSolver.of(spark, JacksCarRental::new).partitions(2);
        Map<String, Row> expected = rows(solver.solve());
        int[] rounds = {0};
        SparkSolution found = solver.watch(round -> {
                    if (++rounds[0] == 11) {
                        SparkSolver.context(spark)
                                .getPersistentRDDs()
                                .keySet()
                                .forEach(id -> spark.sparkContext()
                                        .env()
                                        .blockManager()
                                        .master()
                                        .removeRdd(id, true));
                    }
                })
                .solve();
        assertThat(found.rounds().size()).isGreaterThan(22);
        assertThat(rows(found)).isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource({
        "awkward_labels, 3",
        "rounded_thirds, 2",
        "unavailable_actions, 2",
        "terminal_flag, 2",
        "mixed_scales, 1",
        "mixed_scales, 3"
    })
    void readsCsvByTheSameRules(String name, int partitions) {
        Path file = CASES.resolve(name + ".csv");
        Objective objective = Objective.discounted(0.9);
        assertAgrees(
                csv(file, objective).partitions(partitions).solve(),
                Solver.solve(Models.read(file).mdp(), objective));
    }

    @ParameterizedTest
    @ValueSource(strings = {"missing_rare_outcome", "nan_reward", "negative_probability", "no_available_action"})
    void tellsFaultsInTheSameWords(String name) {
        Path file = CASES.resolve(name + ".csv");
        Throwable fault = catchThrowable(
                () -> csv(file, Objective.discounted(0.9)).partitions(2).solve());
        assertThat(fault).isInstanceOf(ModelException.class);
        assertThatThrownBy(() -> Models.read(file)).hasMessage(file + ": " + fault.getMessage());
    }

    @Test
    void findsASlipThatAnotherPartitionOwns(@TempDir Path folder) throws IOException {
        Path file = Files.writeString(
                folder.resolve("slip.csv"),
                "A title\nstate;action;next state;probability;reward\na;go;y;1;0,5\ny;go;a;1;0\n\na;stay;yy;1;0\n");
        Throwable fault = catchThrowable(
                () -> csv(file, Objective.discounted(0.9)).partitions(2).solve());
        assertThat(fault).hasMessageContaining("line 6, state 'a', action 'stay': the next state 'yy' has no actions");
        assertThatThrownBy(() -> Models.read(file)).hasMessage(file + ": " + fault.getMessage());
    }

    /** A walk on a line of 12 places, which may hurry at a price. It stays in the last, or else starts again from there. */
    private static Dataset<Row> line(MdpBuilder<String, String> same, boolean startsAgain) {
        List<Row> rows = new ArrayList<>();
        for (int place = 0; place < 12; place++) {
            for (String action : List.of("walk", "hurry")) {
                double ahead = action.equals("walk") ? 0.5 : 0.875;
                double cost = place == 11 && !startsAgain ? 0 : action.equals("walk") ? 1 : 1.25 + place / 4.0;
                String on = "p" + (place < 11 ? place + 1 : startsAgain ? 0 : place);
                String back = "p" + (place < 11 ? Math.max(0, place - 1) : place);
                rows.add(RowFactory.create("p" + place, action, on, ahead, cost));
                rows.add(RowFactory.create("p" + place, action, back, 1 - ahead, cost));
                same.add("p" + place, action, on, ahead, cost).add("p" + place, action, back, 1 - ahead, cost);
            }
        }
        return spark.createDataFrame(
                rows,
                StructType.fromDDL(
                        "state STRING, action STRING, next_state STRING, probability DOUBLE, reward DOUBLE"));
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void solvesAShortestPathAndAnAverage(boolean average) {
        MdpBuilder<String, String> same = Mdp.builder();
        Dataset<Row> table = line(same, average);
        Objective objective = (average ? Objective.average() : Objective.total().until("p11")).minimizing();
        assertAgrees(SparkSolver.of(table, objective).partitions(2).solve(), Solver.solve(same.build(), objective));
    }

    @Test
    void saysWhatAModelLacks() {
        SparkSolver endless = SparkSolver.of(
                        line(Mdp.builder(), true), Objective.total().minimizing())
                .partitions(1);
        assertThatThrownBy(endless::solve).hasMessageContaining("from some state none does");
    }

    @Test
    void refusesACriterionByName() {
        assertThatThrownBy(() -> csv(CASES, Objective.reach("s0"))).hasMessageContaining("lacks the reach criterion");
    }

    @Test
    void namesHaveATotalOrderInWhichNumbersAscend() {
        List<String> sorted = List.of("(2,9)", "(2,10)", "(10,0)", "1", "9", "01", "10", "a", "a2", "a2b", "a10");
        Random random = new Random(1);
        List<String> names = new ArrayList<>(sorted);
        Collections.shuffle(names, random);
        names.sort(NameRanges::compare);
        assertThat(names).isEqualTo(sorted);
        for (int trial = 0; trial < 200_000; trial++) {
            List<String> three = new ArrayList<>();
            while (three.size() < 3) {
                three.add(random.ints(random.nextInt(5), 0, 5)
                        .mapToObj(k -> ",019a".substring(k, k + 1))
                        .collect(Collectors.joining()));
            }
            three.sort(NameRanges::compare);
            assertThat(NameRanges.compare(three.get(0), three.get(2)) <= 0
                            && NameRanges.compare(three.get(0), three.get(1)) <= 0
                            && NameRanges.compare(three.get(1), three.get(2)) <= 0)
                    .as("%s", three)
                    .isTrue();
        }
    }
}
