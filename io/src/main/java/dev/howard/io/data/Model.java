package dev.howard.io.data;

import dev.howard.model.Mdp;
import dev.howard.model.Objective;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A model as a file gives it, with what the file says beside the transitions.
 *
 * @param mdp its states and actions are text
 * @param objective the objective that the file states, if any
 * @param costs whether the rewards are costs
 * @param variables the parts of each state
 * @param notes what its user should know of how it was read
 */
public record Model(
        Mdp<String, String> mdp,
        Optional<Objective> objective,
        boolean costs,
        Variables variables,
        List<String> notes) {

    /** A model that states no objective. */
    public static Model of(Mdp<String, String> mdp, boolean costs) {
        return new Model(mdp, Optional.empty(), costs, Variables.NONE, List.of());
    }

    /** The same, with a stated discount. */
    public Model discounted(double discount) {
        Objective stated = Objective.discounted(discount);
        return new Model(mdp, Optional.of(costs ? stated.minimizing() : stated), costs, variables, notes);
    }

    /** The same, with parts for its states. */
    public Model with(Variables parts) {
        return new Model(mdp, objective, costs, parts, notes);
    }

    /** The same, with one more note. */
    public Model noting(String note) {
        return new Model(
                mdp,
                objective,
                costs,
                variables,
                Stream.concat(notes.stream(), Stream.of(note)).toList());
    }
}
