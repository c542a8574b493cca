package dev.howard.cli;

import dev.howard.io.Policies;
import dev.howard.io.data.Model;
import dev.howard.io.data.Question;
import dev.howard.io.data.Summary;
import dev.howard.language.Conditions;
import dev.howard.method.Status;
import dev.howard.model.Form;
import dev.howard.model.Mdp;
import dev.howard.model.ModelException;
import dev.howard.model.Objective;
import dev.howard.model.Policy;
import dev.howard.solve.Deadline;
import dev.howard.solve.Solver;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A command that loads a model and sets a solver up for it. */
abstract class ModelCommand implements Subcommand {
    final Console console;
    final Notes notes = new Notes();

    /** By stage, the time that it took. */
    final Map<String, Double> seconds = new LinkedHashMap<>();

    final Progress progress;
    private final Set<Path> outputs = new HashSet<>();

    private final Signals signals = new Signals();

    /** For all the work, from when the model is first loaded. */
    private @Nullable Deadline deadline;

    /** The last model, as it was before {@code --confidence} gave it intervals. */
    @Nullable
    Model unwidened;

    final ModelOptions source = new ModelOptions();
    final ObjectiveOptions goal = new ObjectiveOptions();
    final SolverOptions settings = new SolverOptions();

    // For the commands that declare them.
    final StartOptions starts = new StartOptions();
    List<String> shown = List.of();

    /** A loaded model, its solver, and the policy that the user gave. */
    record Job(
            Model model, Objective objective, Solver<String, String> solver, Optional<Policy<String, String>> given) {
        Solver<String, String> started() {
            return given.map(solver::startFrom).orElse(solver);
        }

        Policy<String, String> policy() {
            return given.orElseThrow(SolverOptions::noPolicy);
        }
    }

    ModelCommand(Console console) {
        this.console = console;
        progress = new Progress(console);
        source.language.watcher = states -> progress.note(states, "state");
    }

    @Override
    public void declare(Options options) {
        source.declare(options);
        source.allInputs = this::inputs;
        goal.declare(options);
        settings.declare(options);
    }

    /** Does the work, and returns the exit code. */
    abstract int execute() throws IOException;

    @Override
    public final int run() throws IOException {
        try (signals) {
            int code = execute();
            console.out().flush();
            return code;
        }
    }

    final Job load() {
        return load(() -> goal.load(source, console));
    }

    final Job load(Supplier<Model> reader) {
        long start = System.nanoTime();
        Model model = progress.during("loading", () -> Conditions.labelling(reader.get(), selections()));
        notes.keep(model.notes());
        Job job = job(model);
        seconds.merge("load", secondsSince(start), Double::sum);
        return job;
    }

    final Deadline deadline() {
        if (deadline == null) {
            deadline = settings.timeLimit == null
                    ? Deadline.NONE
                    : Deadline.after(SolverOptions.duration("--time-limit", settings.timeLimit));
        }
        return deadline;
    }

    /** Notes a discount that was typed, and looks like a rate. */
    void noteDiscount() {
        goal.with(source.minimize).note().ifPresent(notes::add);
    }

    final Job job(Model read) {
        Objective objective = goal.with(source.minimize).resolve(read);
        Double confidence = goal.confidence;
        Model model = confidence == null
                ? read
                : working("finding intervals", () -> read.within(confidence, objective, deadline()));
        ModelException.require(goal.nature == null || model.mdp().form() == Form.INTERVALS, Objective.NO_INTERVALS);
        model.notes().subList(read.notes().size(), model.notes().size()).forEach(notes::add);
        ModelException.require(model.question().isEmpty() || settings.finalValues == null, Question.NO_FINAL_VALUES);
        unwidened = read;
        noteDiscount();
        Solver<String, String> solver = settings.configure(model, objective, source.encoding, notes)
                .watch(settings.watcher(console, progress))
                .subjectTo(goal.limits, goal.limits.isEmpty() ? List.of() : givenStarts(model.mdp()));
        Optional<ToDoubleFunction<String>> finalValues = settings.finalValues(model.mdp(), source.encoding, notes);
        Optional<Policy<String, String>> given =
                settings.policy(file -> Policies.read(file, model.mdp(), source.encoding));
        return new Job(
                model,
                objective,
                finalValues.map(solver::finalValues).orElse(solver).deadline(deadline()),
                given);
    }

    /** The states that the user named to start from. */
    final List<String> givenStarts(Mdp<String, String> mdp) {
        return starts.given(mdp);
    }

    /** The texts that name states, and may be expressions. */
    private List<String> selections() {
        return Stream.concat(starts.named.stream(), shown.stream()).toList();
    }

    /** The states to show: those that were named, with those of the labels and expressions that were. */
    final List<String> shownIn(Mdp<String, String> mdp) {
        List<String> found = new ArrayList<>();
        for (String name : shown) {
            BitSet selected = mdp.labels().contains(name) && !mdp.states().contains(name) ? mdp.select(name) : null;
            ModelException.require(
                    selected == null || !selected.isEmpty(), "no state meets '" + name + "'; give --state another");
            found.addAll(
                    selected == null
                            ? List.of(name)
                            : selected.stream().mapToObj(mdp.states()::get).toList());
        }
        return found;
    }

    /** Solves, and counts the time. */
    final <T> T solving(Supplier<T> work) {
        long start = System.nanoTime();
        T result = working("solving", work);
        seconds.merge("solve", secondsSince(start), Double::sum);
        return result;
    }

    /** Does work that shows its progress, and that Ctrl-C ends early with a result. */
    final <T> T working(String activity, Supplier<T> work) {
        return progress.during(activity, () -> interruptibly(work));
    }

    final <T> T interruptibly(Supplier<T> work) {
        return signals.interrupting(work);
    }

    /** The names of all that is read, none of which may be written over. */
    Stream<@Nullable String> inputs() {
        return Stream.concat(source.inputs(), settings.inputs());
    }

    /** Checks a file that is to be written: it is no input, and no other output. */
    final Path claim(String name) throws IOException {
        Path file = Destination.of(name, inputs());
        Path place = Files.isRegularFile(file)
                ? file.toRealPath()
                : file.toAbsolutePath().normalize();
        if (!outputs.add(place)) {
            throw new ModelException("two results would be written to " + file + "; give each its own file");
        }
        return file;
    }

    /** The exit code, with the notes, and a message if the run stopped early. */
    final int conclude(Status status, List<String> lastNotes) {
        lastNotes.forEach(notes::add);
        notes.tell(console);
        if (status.isComplete()) {
            return 0;
        }
        console.tell("howard: " + Summary.describe(status)
                + (status == Status.TIME_LIMIT || status == Status.INTERRUPTED
                        ? " before all was done"
                        : " before the tolerance was met")
                + "; the bounds still hold");
        return Howard.STOPPED_EARLY;
    }

    static double secondsSince(long nanos) {
        return (double) (System.nanoTime() - nanos) / 1e9;
    }
}
