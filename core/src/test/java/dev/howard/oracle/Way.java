package dev.howard.oracle;

import dev.howard.method.Evaluation;
import dev.howard.method.Method;
import dev.howard.model.Mdp;
import dev.howard.model.Objective;
import dev.howard.solve.Solver;
import java.util.ArrayList;
import java.util.List;

/** A method with an evaluation. */
public record Way(Method method, Evaluation evaluation) {
    /** Each that has a meaning for an objective. */
    public static List<Way> all(Objective objective) {
        if (objective.horizon().isPresent()) {
            return List.of(new Way(Method.AUTO, Evaluation.AUTO), new Way(Method.VALUE, Evaluation.AUTO));
        }
        List<Way> ways = new ArrayList<>();
        for (Evaluation evaluation : Evaluation.values()) {
            ways.add(new Way(Method.AUTO, evaluation));
            ways.add(new Way(Method.POLICY, evaluation));
        }
        ways.add(new Way(Method.MODIFIED, Evaluation.IN_PLACE));
        ways.add(new Way(Method.ASYNC, Evaluation.AUTO));
        if (objective.criterion() == Objective.Criterion.AVERAGE) {
            ways.removeIf(Way::onlySweeps);
        }
        ways.add(new Way(Method.MODIFIED, Evaluation.SWEEP));
        ways.add(new Way(Method.VALUE, Evaluation.AUTO));
        return List.copyOf(ways);
    }

    /** Whether its work grows with the time that the process takes to mix or end. */
    public boolean onlySweeps() {
        return evaluation == Evaluation.SWEEP
                || evaluation == Evaluation.IN_PLACE
                || (method != Method.AUTO && method != Method.POLICY);
    }

    public <S, A> Solver<S, A> solver(Mdp<S, A> mdp, Objective objective) {
        return Solver.of(mdp, objective).method(method).evaluation(evaluation);
    }
}
