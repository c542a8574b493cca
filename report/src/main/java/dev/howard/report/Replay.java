package dev.howard.report;

import dev.howard.method.Status;
import dev.howard.model.Form;
import dev.howard.model.Mdp;
import dev.howard.model.ModelException;
import dev.howard.model.Objective;
import dev.howard.model.Policy;
import dev.howard.solve.Deadline;
import dev.howard.solve.Improvement;
import dev.howard.solve.Solution;
import dev.howard.solve.Solver;
import dev.howard.solve.Stopped;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;

/**
 * The textbook's policy iteration, run again for the slider. The default method's own rounds evaluate only roughly.
 *
 * @param notes on what is missing
 * @param stop why it was cut short, if the solver's deadline or an interrupt did that
 */
record Replay(List<EvaluatedPolicy> rounds, List<String> notes, Optional<Status> stop) {
    static final Replay NONE = new Replay(List.of(), List.of(), Optional.empty());

    private static final int MAX_STATES = 20_000;
    private static final int MAX_ROUNDS = 30;

    /** States times rounds. */
    private static final int MAX_CELLS = 100_000;

    private static final Duration MAX_TIME = Duration.ofSeconds(10);

    /** A policy with its values, and the number of states that improving it changes. */
    record EvaluatedPolicy(Solution<String, String> evaluated, int changes) {}

    /** Doing nothing, where every state has an action named 0, as in Jack's car rental; otherwise acting at random. */
    static Policy<String, String> firstPolicy(Mdp<String, String> mdp) {
        boolean mayIdle = mdp.states().stream()
                .allMatch(state -> mdp.isTerminal(state) || mdp.actions(state).contains("0"));
        return mayIdle ? Policy.always("0") : Policy.uniform();
    }

    /** As many rounds as the budget allows. */
    static Replay of(Solution<String, String> solution, Supplier<Policy<String, String>> first) {
        List<String> notes = new ArrayList<>();
        List<EvaluatedPolicy> rounds = new ArrayList<>();
        Deadline deadline = solution.deadline();
        boolean cut = play(solution, first, rounds, notes::add);
        if (cut) {
            notes.add("The slider shows the first " + rounds.size()
                    + " rounds of policy iteration, and then the answer.");
        }
        return new Replay(rounds, notes, cut ? deadline.reason() : Optional.empty());
    }

    /** Returns whether it ran out of rounds or time. */
    private static boolean play(
            Solution<String, String> solution,
            Supplier<Policy<String, String>> first,
            List<EvaluatedPolicy> rounds,
            Consumer<String> notes) {
        Mdp<String, String> mdp = solution.mdp();
        Objective objective = solution.objective();
        int states = mdp.states().size();
        if (objective.horizon().isPresent()) {
            return false;
        }

        if (objective.isSoft() || !solution.constraints().isEmpty() || mdp.form() == Form.INTERVALS) {
            notes.accept(
                    "There is no slider, since the textbook's policy iteration has no soft choices, limits or intervals.");
            return false;
        }
        if (states > MAX_STATES) {
            notes.accept("The slider over policy iteration is left out, since the model has over 20,000 states.");
            return false;
        }
        Deadline deadline = solution.deadline().within(MAX_TIME);
        Solver<String, String> solver =
                Solver.of(mdp, objective).deadline(deadline).threads(solution.threads());
        Policy<String, String> policy = first.get();
        try {
            while (rounds.size() < Math.min(MAX_ROUNDS, MAX_CELLS / states)
                    && deadline.reason().isEmpty()) {
                Improvement<String, String> step = solver.improve(policy);
                if (!step.after().status().isComplete()) {
                    break;
                }
                rounds.add(new EvaluatedPolicy(step.before(), step.changed()));
                if (step.changed() == 0) {
                    return false;
                }
                policy = step.after().policy();
            }
            return true;
        } catch (Stopped stopped) {
            return true;
        } catch (ModelException noValue) {
            notes.accept("The slider ends early, at a policy that has no value: " + noValue.getMessage());
            return false;
        }
    }
}
