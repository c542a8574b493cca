package dev.howard.analyze;

import static dev.howard.analyze.Samples.assertNear;
import static org.assertj.core.api.Assertions.assertThat;

import dev.howard.analyze.Explanation.Option;
import dev.howard.analyze.Samples.Sample;
import dev.howard.model.Objective;
import dev.howard.model.Objective.Criterion;
import dev.howard.oracle.Definitions;
import dev.howard.oracle.Exact;
import dev.howard.oracle.Table;
import dev.howard.solve.Solution;
import dev.howard.solve.Solver;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ExplanationTest {
    @Test
    void regretsAndTiesAgreeWithExactRationals() {
        List<Objective> objectives = Samples.OBJECTIVES.stream()
                .filter(objective -> objective.criterion() != Criterion.AVERAGE)
                .toList();
        Samples.of(objectives, 600).forEach(sample -> {
            Solution<String, String> solution = sample.solver().tolerance(1e-12).solve();
            Explanation<String, String> explanation = Explanation.of(solution);
            sample.table().states().forEach(state -> check(sample, solution, state, explanation.options(state)));
        });
    }

    private static void check(
            Sample sample, Solution<String, String> solution, String state, List<Option<String>> options) {
        Map<String, Exact> exact = new HashMap<>();
        for (Option<String> option : options) {
            exact.put(
                    option.action(),
                    sample.objective().horizon().isPresent()
                            ? sample.oracle().firstMove(state, option.action())
                            : Definitions.actionValue(
                                    state,
                                    option.action(),
                                    sample.table(),
                                    sample.objective(),
                                    at -> List.of(solution.action(at))));
        }
        for (Option<String> option : options) {
            Exact own = exact.get(option.action());
            Exact best = exact.values().stream().max(sample.oracle().better()).orElseThrow();
            double regret = own.compareTo(best) == 0 ? 0 : Math.abs(best.toDouble() - own.toDouble());
            String context = sample + " " + state + " " + option;
            assertNear(context, option.value(), own.toDouble(), 1e-5);
            assertNear(context, option.regret(), regret, 1e-5);
            assertThat(option.tied()).as(context).isEqualTo(regret == 0);
        }
    }

    /** With a gain of 2, a detour forgoes 2 once; the other class loses 1 for ever, whatever it pays on entry. */
    @Test
    void averageRegretIsOneTimeOrEndless() {
        Table table = Table.parse("""
                a,direct,rich,1,2
                a,detour,rich,1,0
                a,bribe,poor,1,100
                rich,stay,rich,1,2
                poor,stay,poor,1,1""");
        List<Option<String>> options =
                Explanation.of(Solver.solve(table.mdp(), Objective.average())).options("a");
        assertThat(options).extracting(Option::action).containsExactly("direct", "detour", "bribe");
        assertThat(options).extracting(Option::tied).containsExactly(true, false, false);
        assertNear(options, options.get(1).regret(), 2, 1e-9);
        assertThat(options.get(2).regret()).isInfinite();
    }

    @Test
    void outcomesComeLikeliestFirstWithTheirOwnRewards() {
        Table table = Table.parse("a,go,b,0.1,5\na,go,a,0.6,-1\na,go,b,0.3,7");
        assertThat(Explanation.of(Solver.solve(table.mdp(), Objective.total())).outcomes("a", "go"))
                .map(payout -> payout.outcome().next() + payout.reward())
                .containsExactly("a-1.0", "b7.0", "b5.0");
    }
}
