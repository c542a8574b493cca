package dev.howard.cli;

import dev.howard.io.data.Model;
import dev.howard.model.ModelException;
import dev.howard.model.Policy;
import dev.howard.solve.Solver;
import java.util.Optional;
import picocli.CommandLine.Mixin;

/** A command that loads a model and sets a solver up for it. */
abstract class ModelCommand implements Task {
    final Console console;

    @Mixin
    final ModelOptions source = new ModelOptions();

    @Mixin
    final ObjectiveOptions goal = new ObjectiveOptions();

    @Mixin
    final SolverOptions settings = new SolverOptions();

    /** A loaded model, its solver, and the policy that the user gave. */
    record Job(Model model, Solver<String, String> solver, Optional<Policy<String, String>> given) {
        Solver<String, String> started() {
            return given.map(solver::startFrom).orElse(solver);
        }

        Policy<String, String> policy() {
            return given.orElseThrow(
                    () -> new ModelException("say which policy: --policy FILE, uniform or always:ACTION"));
        }
    }

    ModelCommand(Console console) {
        this.console = console;
    }

    final Job load() {
        Model model = goal.load(source, console);
        return new Job(
                model,
                settings.configure(model.mdp(), goal.resolve(model, source.minimize), source.encoding, console),
                settings.policy(model.mdp(), source.encoding));
    }

    static double secondsSince(long nanos) {
        return (double) (System.nanoTime() - nanos) / 1e9;
    }
}
