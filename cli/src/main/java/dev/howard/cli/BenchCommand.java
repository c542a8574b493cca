package dev.howard.cli;

import dev.howard.io.Answers;
import dev.howard.io.Tables;
import dev.howard.io.data.Findings;
import dev.howard.io.data.Sheet;
import dev.howard.io.data.Summary;
import dev.howard.io.text.Wording;
import dev.howard.method.Status;
import dev.howard.model.Mdp;
import dev.howard.model.ModelException;
import dev.howard.solve.Solver;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

final class BenchCommand extends ModelCommand {
    int repeat = 5;
    Answers.Format format = Answers.Format.CSV;

    BenchCommand(Console console) {
        super(console);
    }

    @Override
    public void declare(Options options) {
        options.describe("Load a model once, and time solving it from scratch.");
        super.declare(options);
        options.value("--repeat N", Integer.class, "How often to solve (default: 5).", given -> repeat = given);
        options.value("--format F", Answers.Format.class, "csv (default), table or json.", given -> format = given);
    }

    @Override
    int execute() throws IOException {
        if (repeat < 1) {
            throw new ModelException("--repeat must be 1 or more");
        }
        Job job = load();
        List<Double> times = new ArrayList<>();
        Status status = interruptibly(() -> time(job, times));
        Map<String, Object> fields = new LinkedHashMap<>();
        fields.put("status", Wording.name(status));
        fields.put("criterion", Wording.name(job.objective().criterion()));
        fields.put("seconds", times);
        fields.put("notes", notes.list());
        Sheet sheet = new Sheet(
                List.of("seconds"), List.of(Double.class), sink -> times.forEach(time -> sink.accept(List.of(time))));
        Map<String, Sheet> tables = format == Answers.Format.TABLE ? Map.of("solves", sheet) : Map.of();
        Tables.write(
                new Findings(Map.of("status", Summary.describe(status)), fields, notes.list(), status, tables, sheet),
                format,
                console.out());
        return conclude(status, List.of());
    }

    private Status time(Job job, List<Double> times) {
        Status worst = Status.OPTIMAL;
        do {
            // A renamed model has none of the graph analysis that an earlier solve left behind.
            Mdp<String, String> mdp = job.model().mdp();
            Solver<String, String> solver =
                    job.started().on(mdp.isStored() ? mdp.renamed(mdp.states(), action -> action) : mdp);
            long start = System.nanoTime();
            Status status = solver.solve().status();
            times.add(secondsSince(start));
            worst = status.isComplete() ? worst : status;
        } while (times.size() < repeat && deadline().reason().isEmpty());
        if (times.size() < repeat) {
            worst = deadline().reason().orElseThrow();
            notes.add(Summary.leftOut(Wording.count(repeat - times.size(), "solve"), worst));
        }
        return worst;
    }
}
