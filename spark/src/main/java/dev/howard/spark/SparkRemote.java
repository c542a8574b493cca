package dev.howard.spark;

import dev.howard.io.base.Input;
import dev.howard.io.base.TextIndex;
import dev.howard.io.data.Answer;
import dev.howard.io.data.Model;
import dev.howard.io.data.ReadOptions;
import dev.howard.io.data.Variables;
import dev.howard.io.remote.Remote;
import dev.howard.model.Mdp;
import dev.howard.model.ModelException;
import dev.howard.model.Objective;
import dev.howard.model.Policy;
import dev.howard.model.Space;
import dev.howard.session.BlockSolution;
import dev.howard.session.Settings;
import dev.howard.solve.Solution;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.SparkSession;

/** Spark for the command line. It brings the answer, though no transition, to the driver. */
class SparkRemote implements Remote {
    /** A service must be a public class. Nested in this one, it is still out of a user's reach. */
    public static final class Service extends SparkRemote {}

    @Override
    public Answer solve(String table, ReadOptions options, Request request) {
        try (Application application = new Application(request)) {
            return Input.from(table, () -> {
                Excerpts rows = read(application.spark, table, options);
                Objective objective = request.objective()
                        .apply(Optional.empty(), rows.heading().costs());
                boolean costs = rows.heading().costs() || options.costs();
                List<String> variables = rows.heading().variables();
                return solve(
                        application,
                        () -> new TableSource(rows, options.exits(), costs, options.normalize()),
                        objective,
                        request,
                        states -> named(states, variables));
            });
        }
    }

    @Override
    public Answer solve(Recipe recipe, Request request) {
        PerJvm<Model> perJvm = new PerJvm<>(recipe::get);
        Model model = perJvm.get();
        Objective objective = request.objective().apply(model.objective(), model.costs());
        SparkSolver.check(objective);
        try (Application application = new Application(request)) {
            return solve(
                    application,
                    () -> new GeneratedSource(SparkSolver.context(application.spark), perJvm),
                    objective,
                    request,
                    states -> model);
        }
    }

    private static Excerpts read(SparkSession spark, String table, ReadOptions options) throws IOException {
        Path path = new Path(table);
        var found =
                path.getFileSystem(spark.sparkContext().hadoopConfiguration()).globStatus(path);
        if (found == null || found.length == 0) {
            throw new ModelException("there is no such file");
        }
        try {
            return table.toLowerCase(Locale.ROOT).matches(".*\\.(csv|tsv|txt)(\\.gz)?/?")
                    ? Excerpts.of(SparkSolver.context(spark), table, options.encoding())
                    : Excerpts.of(ParquetParts.read(spark, table));
        } catch (ModelException e) {
            throw e;
        } catch (Exception e) {
            throw Jobs.failure(e) instanceof ModelException fault
                    ? fault
                    : new ModelException(
                            "Spark cannot read it: "
                                    + String.valueOf(e.getMessage())
                                            .lines()
                                            .findFirst()
                                            .orElse(""),
                            e);
        }
    }

    private static Answer solve(
            Application application,
            Supplier<ModelSource> source,
            Objective objective,
            Request request,
            Function<List<String>, Model> modelOf) {
        Map<String, Double> seconds = new LinkedHashMap<>();
        List<String> notes = new ArrayList<>();
        SparkSolver solver = new SparkSolver(application.spark, source, objective)
                .watch(request.watcher())
                .whenLoaded(read -> {
                    notes.addAll(read);
                    seconds.put("load", application.lap());
                });
        solver = request.partitions() == null ? solver : solver.partitions(request.partitions());
        solver = request.tolerance() == null ? solver : solver.tolerance(request.tolerance());
        solver = request.maxRounds() == null ? solver : solver.maxRounds(request.maxRounds());
        solver = request.timeLimit() == null ? solver : solver.timeLimit(request.timeLimit());
        Policy<String, String> policy = request.policy();
        try (SparkSolution found = policy == null ? solver.solve() : solver.evaluate(policy)) {
            seconds.put("solve", application.lap());
            PartitionAnswer all = PartitionAnswer.join(Jobs.callUninterruptibly(() -> Jobs.run(found.answers)));
            Model model = modelOf.apply(all.states());
            Solution<String, String> solution = new BlockSolution<>(
                    model.mdp(),
                    objective,
                    found.status(),
                    found.rounds(),
                    all.answer(),
                    all.shares(),
                    new Settings<>());
            return Answer.of(
                    solution, model.variables(), seconds, model.noting(notes).notes());
        }
    }

    /** A model of which only the names are here. */
    private static Model named(List<String> states, List<String> variables) {
        TextIndex names = new TextIndex();
        states.forEach(names::add);
        Mdp<String, String> mdp = Mdp.over(Space.of(names.size(), names::get, names::find), (state, actions) -> {
            throw new ModelException("this needs the transitions, which stay on Spark; leave out --spark");
        });
        return Model.of(mdp, false)
                .with(variables.isEmpty() ? Variables.NONE : Variables.ofJoined(variables, mdp.states()));
    }
}
