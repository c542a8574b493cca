package dev.howard.bridge;

import dev.howard.model.Mdp;
import dev.howard.solve.Iteration;
import dev.howard.solve.Solution;
import java.util.List;

/** The command {@code iterate}, a step at a time. */
record Stepper(Solving solving, Iteration<String, String> iteration) {
    static Reply start(Request request) {
        Solving solving = new Solving(request);
        Stepper stepper =
                new Stepper(solving, solving.withDeadline(solving.started()).iterate());
        return stepper.state(0).keeping(stepper);
    }

    synchronized Reply step(Request request) {
        List<String> states = request.has("states") ? request.states("states", solving.mdp) : solving.mdp.states();
        int changed = 0;
        boolean stopped = iteration.isStopped();
        switch (request.text("kind")) {
            case "evaluate" -> iteration.evaluate();
            case "sweep" -> iteration.sweep(request.count("count"));
            case "in_place" -> iteration.sweepInPlace(states);
            case "improve" -> changed = iteration.improve(states);
            case "backup" -> changed = iteration.backup(states);
            default -> {
                return Replies.wholeSolution(new Reply(), "solution.", solving.answer(iteration.solution()));
            }
        }
        return state(changed)
                .put(
                        "stopped",
                        stopped
                                || (iteration.isStopped()
                                        && List.of("evaluate", "sweep").contains(request.text("kind"))));
    }

    private Reply state(int changed) {
        Mdp<String, String> mdp = solving.mdp;
        List<String> actions = mdp.actions();
        return new Reply()
                .put("changed", changed)
                .put(
                        "value",
                        mdp.states().stream().mapToDouble(iteration::value).toArray())
                .put(
                        "action",
                        mdp.states().stream()
                                .mapToInt(state -> {
                                    String action = iteration.action(state);
                                    return action == null ? Solution.NO_ACTION : actions.indexOf(action);
                                })
                                .toArray());
    }
}
