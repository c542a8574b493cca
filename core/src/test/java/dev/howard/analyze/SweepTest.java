package dev.howard.analyze;

import static dev.howard.analyze.Samples.assertNear;
import static org.assertj.core.api.Assertions.assertThat;

import dev.howard.analyze.Sweep.Switch;
import dev.howard.model.Mdp;
import dev.howard.model.Objective;
import dev.howard.oracle.Table;
import dev.howard.solve.Solution;
import dev.howard.solve.Solver;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class SweepTest {
    /** 1 now against 2 a step later: patience pays above a discount of 1/2. The two ways of waiting always tie. */
    @Test
    void findsWhereThePolicyChanges() {
        Mdp<String, String> mdp = Table.parse("a,now,end,1,1\na,wait,b,1,0\nb,one,end,1,2\nb,other,end,1,2")
                .mdp();
        Sweep<String, String> sweep = new Sweep<>();
        assertThat(Stream.of(0.3, 0.49, 0.51, 0.9)
                        .map(discount -> sweep.next(Solver.of(mdp, Objective.discounted(discount)))
                                .switches()))
                .containsExactly(List.of(), List.of(), List.of(new Switch<>("a", "now", "wait")), List.of());
    }

    @Test
    void anyAnswerIsASafeStartForAnotherModel() {
        for (Objective objective : Samples.OBJECTIVES) {
            Sweep<String, String> sweep = new Sweep<>();
            Samples.of(List.of(objective), 40).forEach(sample -> {
                Solution<String, String> solution = sweep.next(sample.solver()).solution();
                sample.oracle().optimum().forEach((state, exact) -> {
                    double error = 1e-6 * Math.max(1, Math.abs(exact.toDouble()));
                    assertNear(sample, solution.value(state), exact.toDouble(), error);
                });
            });
        }
    }
}
