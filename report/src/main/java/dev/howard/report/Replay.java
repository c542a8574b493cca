package dev.howard.report;

import dev.howard.model.Mdp;
import dev.howard.model.ModelException;
import dev.howard.model.Objective;
import dev.howard.model.Policy;
import dev.howard.solve.Improvement;
import dev.howard.solve.Solution;
import dev.howard.solve.Solver;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** The textbook's policy iteration, run again for the slider. The default method's own rounds evaluate only roughly. */
final class Replay {
    private static final int MOST_STATES = 20_000;
    private static final int MOST_ROUNDS = 30;

    /** States times rounds. */
    private static final int MOST_CELLS = 100_000;

    private static final Duration MOST_TIME = Duration.ofSeconds(10);

    private Replay() {}

    /** A policy with its values, and the number of states that improving it changes. */
    record Round(Solution<String, String> evaluated, int changes) {}

    /** Doing nothing, where every state has an action named 0, as in Jack's car rental; otherwise acting at random. */
    static Policy<String, String> firstPolicy(Mdp<String, String> mdp) {
        boolean mayIdle = mdp.states().stream()
                .allMatch(state -> mdp.isTerminal(state) || mdp.actions(state).contains("0"));
        return mayIdle ? Policy.always("0") : Policy.uniform();
    }

    /** As many rounds as the budget allows. The notes are told what is missing. */
    static List<Round> of(
            Mdp<String, String> mdp, Objective objective, Policy<String, String> first, Consumer<String> notes) {
        int states = mdp.states().size();
        if (objective.horizon().isPresent()) {
            notes.accept("The policy is that of the first move. Later moves may differ, and there is no slider:"
                    + " a finite horizon is solved backwards, and not by policy iteration.");
            return List.of();
        }
        if (states > MOST_STATES) {
            notes.accept("The slider over policy iteration is left out, since the model has over 20,000 states.");
            return List.of();
        }
        Solver<String, String> solver = Solver.of(mdp, objective).timeLimit(MOST_TIME);
        long deadline = System.nanoTime() + MOST_TIME.toNanos();
        List<Round> rounds = new ArrayList<>();
        Policy<String, String> policy = first;
        try {
            while (rounds.size() < Math.min(MOST_ROUNDS, MOST_CELLS / states) && System.nanoTime() - deadline < 0) {
                Improvement<String, String> step = solver.improve(policy);
                if (!step.after().status().isComplete()) {
                    break;
                }
                rounds.add(new Round(step.before(), step.changed()));
                if (step.changed() == 0) {
                    return rounds;
                }
                policy = step.after().policy();
            }
            notes.accept("The slider shows the first " + rounds.size()
                    + " rounds of policy iteration, and then the answer.");
        } catch (ModelException noValue) {
            notes.accept("The slider ends early, at a policy that has no value: " + noValue.getMessage());
        }
        return rounds;
    }
}
