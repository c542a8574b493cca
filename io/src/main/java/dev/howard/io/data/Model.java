package dev.howard.io.data;

import dev.howard.analyze.Confidence;
import dev.howard.model.Mdp;
import dev.howard.model.ModelException;
import dev.howard.model.Objective;
import dev.howard.solve.Deadline;
import dev.howard.solve.Solver;
import dev.howard.solve.Stopped;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A model as a file gives it, with what the file says beside the transitions.
 *
 * @param mdp its states and actions are text
 * @param objective the objective that the file states, if any
 * @param costs whether the rewards are costs
 * @param variables the parts of each state
 * @param notes what its user should know of how it was read
 * @param rewards which rewards the file has
 * @param question the property that it was made for, if any
 */
public record Model(
        Mdp<String, String> mdp,
        Optional<Objective> objective,
        boolean costs,
        Variables variables,
        List<String> notes,
        Rewards rewards,
        Optional<Question> question) {
    /**
     * The rewards of a file.
     *
     * @param read false if the file has none, or none was chosen, and the model has zeros in their place
     * @param structures the reward structures of a model checker's file, each as a user may name it
     */
    public record Rewards(boolean read, List<String> structures) {
        /** The file has one kind of reward, and the model has it. */
        public static final Rewards OWN = new Rewards(true, List.of());

        /** The file has no rewards. */
        public static final Rewards NONE = new Rewards(false, List.of());
    }

    /** A model without a question. */
    public Model(
            Mdp<String, String> mdp,
            Optional<Objective> objective,
            boolean costs,
            Variables variables,
            List<String> notes,
            Rewards rewards) {
        this(mdp, objective, costs, variables, notes, rewards, Optional.empty());
    }

    /** A model with rewards of its own. */
    public Model(
            Mdp<String, String> mdp,
            Optional<Objective> objective,
            boolean costs,
            Variables variables,
            List<String> notes) {
        this(mdp, objective, costs, variables, notes, Rewards.OWN);
    }

    /** A model that states no objective. */
    public static Model of(Mdp<String, String> mdp, boolean costs) {
        return new Model(mdp, Optional.empty(), costs, Variables.NONE, List.of());
    }

    /** The same, with a stated discount. */
    public Model discounted(double discount) {
        return stating(Objective.discounted(discount));
    }

    /** The same, with a stated discount that may have more digits than a double holds. */
    public Model discounted(BigDecimal discount) {
        return stating(Objective.discounted(discount));
    }

    private Model stating(Objective stated) {
        return new Model(mdp, Optional.of(costs ? stated.minimizing() : stated), costs, variables, notes, rewards);
    }

    /** The same, with a model that has other named rewards or labels. */
    public Model with(Mdp<String, String> other) {
        return new Model(other, objective, costs, variables, notes, rewards, question);
    }

    /**
     * The same, earning some of its named rewards.
     *
     * @throws dev.howard.model.ModelException if it has none of that name
     */
    public Model earning(String name) {
        return new Model(mdp.withRewards(name), objective, costs, variables, notes);
    }

    /**
     * The same with the intervals that its counts allow, and a note.
     *
     * @see Confidence
     */
    public Model within(double confidence, Objective goal, Deadline deadline) {
        try {
            Confidence<String, String> found = Confidence.of(mdp, confidence, goal, deadline);
            return with(found.mdp())
                    .noting("nature picks among the probabilities that the counts allow at a confidence of "
                            + confidence + ", and an outcome that was never seen "
                            + (found.unseen() == null ? "ends the process" : "leads to '" + found.unseen() + "'"));
        } catch (Stopped stopped) {
            throw new ModelException(
                    "the work " + Summary.describe(stopped.status()) + " before it had the intervals; allow more",
                    stopped);
        }
    }

    /** The refusal of named rewards that were asked for in reading, and are not there. */
    public ModelException lacking(String name) {
        List<String> known = Stream.concat(rewards.structures.stream(), mdp.rewardNames().stream())
                .toList();
        return new ModelException("the model has no rewards named '" + name + "'; it has " + String.join(", ", known)
                + notes.stream()
                        .filter(note -> note.startsWith("columns not read"))
                        .map(note -> "; " + note)
                        .collect(Collectors.joining()));
    }

    /** A solver with the default settings, and with what its {@link Question} needs. */
    public Solver<String, String> solver(Objective goal) {
        Solver<String, String> solver = Solver.of(mdp, goal);
        double[] last = question.map(Question::finalValues).orElse(new double[0]);
        return last.length == 0 ? solver : solver.finalValues(state -> last[mdp.indexOf(state)]);
    }

    /**
     * For work that shows the value of the start, and has no step that would make a property's answer of it.
     *
     * @param starts those that were given, if any
     * @throws ModelException if the answer to its {@link Question} is another number
     */
    public void requireAnswerAt(List<String> starts) {
        question.ifPresent(asked -> asked.taken(mdp, starts));
        question.ifPresent(
                asked -> ModelException.require(
                        !asked.complement()
                                && (asked.filter() == Question.Filter.DEFAULT
                                        || (asked.states().length == 1 && asked.filter() != Question.Filter.COUNT))
                                && Arrays.equals(
                                        asked.states(),
                                        mdp.starts().stream()
                                                .mapToInt(mdp::indexOf)
                                                .toArray()),
                        "only solve and evaluate answer a property with G, W, R or a filter; here ask for the chance that it fails, with F or U, and name states with --start"));
    }

    /** The same, with parts for its states. */
    public Model with(Variables parts) {
        return new Model(mdp, objective, costs, parts, notes, rewards, question);
    }

    /** The same, from a file with these rewards. */
    public Model with(Rewards found) {
        return new Model(mdp, objective, costs, variables, notes, found, question);
    }

    /** The same, with one more note. */
    public Model noting(String note) {
        return noting(List.of(note));
    }

    /** The same, with more notes. */
    public Model noting(List<String> more) {
        return more.isEmpty()
                ? this
                : new Model(
                        mdp,
                        objective,
                        costs,
                        variables,
                        Stream.concat(notes.stream(), more.stream()).toList(),
                        rewards,
                        question);
    }
}
