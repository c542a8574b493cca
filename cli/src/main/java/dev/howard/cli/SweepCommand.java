package dev.howard.cli;

import dev.howard.analyze.Sweep;
import dev.howard.cli.OutputOptions.ResultWriter;
import dev.howard.io.data.Findings;
import dev.howard.io.data.Model;
import dev.howard.io.data.Summary;
import dev.howard.io.data.SweepLog;
import dev.howard.method.Status;
import dev.howard.model.ModelException;
import dev.howard.solve.Stopped;
import java.io.IOException;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

final class SweepCommand extends ModelCommand {
    String over = "";
    final OutputOptions output = new OutputOptions();

    /** The states that {@code --state} has selected at any setting so far. */
    private final Set<String> listed = new HashSet<>();

    SweepCommand(Console console) {
        super(console);
    }

    @Override
    public void declare(Options options) {
        options.describe(
                "Solve over a range of discounts or of a parameter, and show where the policy changes.",
                "howard sweep pumps.csv --over discount=0.5:0.95:0.05",
                "howard sweep example:slippery-grid --over slip=0,0.2,0.6");
        super.declare(options);
        options.required(
                "--over NAME=VALUES",
                "discount, or a parameter of --set, with a list A,B,C or a range FROM:TO:STEP.",
                given -> over = given);
        options.list("--state S", "List the changes of this state only. May be repeated.", given -> shown = given);
        starts.declare(options);
        output.declare(options);
    }

    @Override
    int execute() throws IOException {
        ParameterRange range = ParameterRange.parse(over);
        boolean discounts = range.name().equals("discount");
        if (discounts ? goal.discount != null : source.settings.containsKey(range.name())) {
            throw new ModelException("--over gives " + range.name() + " its values; leave out "
                    + (discounts ? "--discount" : "--set " + range.name()));
        }
        if (!starts.named.isEmpty() && goal.limits.isEmpty() && !output.holdsStart(true)) {
            throw new ModelException("this output lists only the changes of the policy, so --start has no effect;"
                    + " leave it out, or use --format json or table");
        }
        ResultWriter<Findings> writer = output.findings(this);
        SweepLog log = new SweepLog(range.name(), state -> shown.isEmpty() || listed.contains(state));
        Status status = sweep(range, log);
        writer.accept(log.findings(status, seconds, notes.list()));
        return conclude(status, List.of());
    }

    /** Returns how it ended. The first setting always gets an answer. */
    private Status sweep(ParameterRange range, SweepLog log) {
        Sweep<String, String> sweep = new Sweep<>();
        Set<String> unseen = new HashSet<>(shown);
        Status worst = Status.OPTIMAL;
        int done = 0;
        try {
            for (String setting : range.values()) {
                Job job = variant(range.name(), setting, done == 0);
                unseen.removeIf(job.model().mdp().states()::contains);
                unseen.removeAll(job.model().mdp().labels());
                listed.addAll(shownIn(job.model().mdp()));
                List<String> from = starts.given(job.model().mdp());
                job.model().requireAnswerAt(from);
                Sweep.Point<String, String> point = solving(() -> sweep.next(job.started()));
                log.add(setting, point, from);
                done++;
                worst = point.status().isComplete() ? worst : point.status();
                if (point.status().isCutShort()) {
                    notes.add("beside a setting that stopped early, only changes that the bounds prove are listed");
                }
            }
        } catch (Stopped stopped) {
            notes.add(Summary.leftOut("the settings from " + range.values().get(done) + " on", stopped.status()));
            return stopped.status();
        }
        if (!unseen.isEmpty()) {
            throw new ModelException(
                    "the model has no state '" + unseen.iterator().next() + "' at any setting");
        }
        return worst;
    }

    /** A range of discounts may well begin low. */
    @Override
    void noteDiscount() {
        if (!over.startsWith("discount=")) {
            super.noteDiscount();
        }
    }

    private Job variant(String name, String setting, boolean first) {
        if (!first) {
            interruptibly(() -> deadline().reason()).ifPresent(why -> {
                throw new Stopped(why);
            });
        }
        if (!name.equals("discount")) {
            source.settings.put(name, setting);
            return first ? load() : load(() -> interruptibly(this::loadAside));
        }
        goal.discount = ParameterRange.number(setting);
        return unwidened == null ? load() : job(unwidened);
    }

    /** A model's own code knows of no deadline, so it runs on a thread that can be left behind. */
    private Model loadAside() {
        FutureTask<Model> task = new FutureTask<>(() -> goal.load(source, console));
        Thread thread = new Thread(task, "howard-load");
        thread.setDaemon(true);
        thread.start();
        try {
            return task.get(deadline().left().toNanos(), TimeUnit.NANOSECONDS);
        } catch (InterruptedException e) {
            throw new Stopped(Status.INTERRUPTED);
        } catch (TimeoutException e) {
            throw new Stopped(Status.TIME_LIMIT);
        } catch (ExecutionException e) {
            if (e.getCause() instanceof Error error) {
                throw error;
            }
            throw e.getCause() instanceof RuntimeException fault ? fault : new IllegalStateException(e);
        }
    }
}
