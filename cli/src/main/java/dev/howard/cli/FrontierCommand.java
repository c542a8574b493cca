package dev.howard.cli;

import dev.howard.analyze.Frontier;
import dev.howard.cli.OutputOptions.ResultWriter;
import dev.howard.io.data.Findings;
import dev.howard.io.data.FrontierFindings;
import dev.howard.io.data.Summary;
import dev.howard.model.ModelException;
import dev.howard.model.Objective.Direction;
import dev.howard.report.FrontierPlot;
import dev.howard.report.FrontierReport;
import dev.howard.solve.Stopped;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

final class FrontierCommand extends ModelCommand {
    private final OutputOptions output = new OutputOptions();
    private String against = "";
    private boolean maximize;
    private int points = 50;
    private @Nullable String plot;
    private @Nullable String report;

    FrontierCommand(Console console) {
        super(console);
    }

    @Override
    public void declare(Options options) {
        options.describe(
                "Find the policies that no other beats in both of two rewards, and the ratio between neighbours.",
                "howard frontier care.csv --discount 0.97 --rewards qaly --against spend");
        super.declare(options);
        options.required("--against NAME", "The other rewards, which are to be low.", given -> against = given);
        options.flag("--maximize-against", "They are to be high.", given -> maximize = given);
        options.value("--points N", Integer.class, "The most policies to list (default: 50).", given -> points = given);
        starts.declare(options);
        output.declare(options);
        options.text("--plot FILE.svg", "Also draw them.", given -> plot = given);
        options.text("--report FILE.html", "Also write a page with their chart and tables.", given -> report = given);
    }

    @Override
    int execute() throws IOException {
        if (plot != null && !plot.toLowerCase(Locale.ROOT).endsWith(".svg")) {
            throw new ModelException("cannot write " + plot + ": end its name in .svg");
        }
        ResultWriter<Findings> writer = output.findings(this);
        Path picture = plot == null ? null : claim(plot);
        Path page = report == null ? null : claim(report);
        source.named.add(against);
        Job job = load();
        Direction direction = maximize ? Direction.MAXIMIZE : Direction.MINIMIZE;
        List<String> from = starts.given(job.model().mdp());
        Frontier<String, String> frontier;
        try {
            frontier = solving(() -> Frontier.of(job.started(), against, direction, from, points));
        } catch (Stopped stopped) {
            return conclude(stopped.status(), List.of(Summary.leftOut("all policies", stopped.status())));
        }
        Findings findings = FrontierFindings.of(frontier, against, direction, seconds, notes.list());
        if (picture != null) {
            FrontierPlot.save(frontier, source.rewardsName(), against, picture);
        }
        if (page != null) {
            new FrontierReport(source.title(), frontier, findings, source.rewardsName(), against).save(page);
        }
        writer.accept(findings);
        return conclude(findings.status(), findings.notes());
    }
}
