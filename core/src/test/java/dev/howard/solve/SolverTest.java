package dev.howard.solve;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.howard.method.Evaluation;
import dev.howard.method.Method;
import dev.howard.method.Round;
import dev.howard.method.Status;
import dev.howard.model.Mdp;
import dev.howard.model.ModelException;
import dev.howard.model.Objective;
import dev.howard.model.Policy;
import dev.howard.oracle.Oracle;
import dev.howard.oracle.Promise;
import dev.howard.oracle.Table;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;

/** Settings, limits and refusals. The values are worked out by hand. */
final class SolverTest {
    private static final Objective DISCOUNTED = Objective.discounted(0.9);

    /** Staying in {@code a} is worth 10, and in {@code b} 20; moving there from {@code a} is worth 18. */
    private static final Table TWO = Table.parse("a,stay,a,1,1\na,move,b,1,0\nb,stay,b,1,2");

    private final Solver<String, String> solver = Solver.of(TWO.mdp(), DISCOUNTED);

    @Test
    void actionValuesAreOneStepAndThenThePolicy() {
        Map<String, Double> q = solver.solve().actionValues("a");
        assertThat(q.get("move")).isCloseTo(18, within(1e-4));
        assertThat(q.get("stay")).isCloseTo(1 + 0.9 * 18, within(1e-4));
    }

    @Test
    void policyIterationEndsWithARoundThatChangesNothing() {
        List<Round> watched = new ArrayList<>();
        Solution<String, String> best = solver.method(Method.POLICY)
                .startFrom(Policy.always("stay"))
                .watch(watched::add)
                .solve();
        assertThat(best.rounds()).isEqualTo(watched).extracting(Round::changed).containsExactly(1, 0);
        assertThat(watched.get(0).residual()).isCloseTo(18 - 10, within(1e-6));
    }

    @Test
    void oneSweepARoundIsValueIteration() {
        Solution<String, String> value = solver.method(Method.VALUE).solve();
        assertThat(solver.method(Method.MODIFIED).sweeps(1).solve().rounds()).isEqualTo(value.rounds());
        assertThat(solver.method(Method.MODIFIED)
                        .sweeps(7)
                        .solve()
                        .rounds()
                        .get(1)
                        .sweeps())
                .isEqualTo(7);
    }

    @Test
    void asynchronousUpdatesFollowTheCallersOrder() {
        Mdp<String, String> line =
                Table.parse("a,on,b,1,1\nb,on,c,1,1\nc,on,end,1,1").mdp();
        Solver<String, String> async = Solver.of(line, DISCOUNTED).method(Method.ASYNC);
        assertThat(async.order(List.of("c", "b", "a")).solve().rounds()).hasSize(1);
        assertThat(async.order(List.of("a", "b", "c")).solve().rounds()).hasSize(3);
        assertRefused(() -> async.order(List.of("a", "c")).solve(), "leaves out state 'b'");
    }

    @Test
    void improvementListsTiesAndKeepsATiedAction() {
        Mdp<String, String> mdp = Table.parse("a,left,b,1,0.3\na,right,b,1,0.3\na,down,b,1,0.2\nb,on,a,1,0")
                .mdp();
        Improvement<String, String> step =
                Solver.of(mdp, DISCOUNTED).improve(Policy.of(Map.of("a", "right", "b", "on")));
        assertThat(step.ties("a")).containsExactly("left", "right");
        assertThat(step.after().action("a")).isEqualTo("right");
        assertThat(step.changed()).isZero();
    }

    @Test
    void aLimitEndsARunWithItsStatusAndTrueBounds() {
        Table corridor = Table.hardCase("long_corridor");
        Objective objective = Objective.discounted(0.995);
        Solver<String, String> slow = Solver.of(corridor.mdp(), objective).method(Method.POLICY);
        Oracle oracle = new Oracle(corridor, objective);
        oracle.iterateFrom(Solver.solve(corridor.mdp(), objective)::action);

        Solution<String, String> byRounds = slow.maxRounds(5).solve();
        Solution<String, String> byTime = slow.timeLimit(Duration.ZERO).solve();
        Solution<String, String> interrupted =
                slow.watch(round -> Thread.currentThread().interrupt()).solve();
        assertThat(Thread.interrupted()).isTrue();

        assertThat(byRounds.rounds()).hasSize(5);
        assertThat(List.of(byRounds, byTime, interrupted))
                .allSatisfy(stopped -> Promise.assertTrueBounds(stopped, oracle))
                .extracting(Solution::status)
                .containsExactly(Status.ROUND_LIMIT, Status.TIME_LIMIT, Status.INTERRUPTED);
    }

    @Test
    void aToleranceBeyondDoublesIsReportedAsSuch() {
        Solution<String, String> best = solver.tolerance(1e-18).solve();
        assertThat(best.status()).isEqualTo(Status.PRECISION_LIMIT);
        Promise.assertTrueBounds(best, new Oracle(TWO, DISCOUNTED));
        assertThat(solver.tolerance(1e-12).solve().status()).isEqualTo(Status.OPTIMAL);
    }

    /** The cycle earns 0.5 twice on average and loses 1 once; the costly state is only passed through. */
    @Test
    void aGainOfZeroIsExactBesideALargeCost() {
        Table table = Table.parse("""
                far,on,far,0.9,-1000
                far,on,a,0.1,-1000
                a,on,b,0.5,0.5
                a,on,a,0.5,0.5
                b,back,a,1,-1
                b,away,far,1,0.5""");
        Promise.assertOptimal(Solver.solve(table.mdp(), Objective.average()), new Oracle(table, Objective.average()));
    }

    @Test
    void aFirstPolicyWhoseValueOverflowsDoesNoHarm() {
        Table table = Table.hardCase("huge_penalty");
        Solver<String, String> penalised = Solver.of(table.mdp(), DISCOUNTED);
        for (Method method : Method.values()) {
            Solution<String, String> best =
                    penalised.method(method).startFrom(Policy.always("leap")).solve();
            Promise.assertOptimal(best, new Oracle(table, DISCOUNTED));
        }
        assertRefused(() -> penalised.evaluate(Policy.always("leap")), "too large for a double");
    }

    @Test
    void aHorizonTakesFinalValuesAndAModelForEachStep() {
        Mdp<String, String> lean =
                Table.parse("a,stay,a,1,0\na,move,b,1,0\nb,stay,b,1,-5").mdp();
        List<String> plan = new ArrayList<>();
        Solution<String, String> best = Solver.of(TWO.mdp(), Objective.total().within(3))
                .laterModels(step -> lean)
                .finalValues(state -> state.equals("b") ? 4 : 0)
                .watchSteps((actions, step) -> plan.add(step + " " + actions.get(0)))
                .solve();
        assertThat(plan).containsExactly("2 move", "1 stay", "0 stay");
        assertThat(best.bounds("a").contains(1 + 0 + 0 + 4)).isTrue();
        assertThat(best.bounds("b").contains(2 - 5 - 5 + 4)).isTrue();
    }

    @Test
    void aPolicyThatDoesNotFitIsRefusedByState() {
        assertRefused(() -> solver.evaluate(Policy.always("move")), "state 'b' has no action 'move'");
        assertRefused(() -> solver.evaluate(Policy.of(Map.of("a", "stay"))), "no action for state 'b'");
        assertRefused(() -> solver.evaluate((state, actions) -> Map.of("stay", 0.9)), "state 'a' sum to 0.9");
        assertRefused(() -> solver.startValues(state -> Double.NaN).solve(), "state 'a' is NaN");
    }

    @Test
    void settingsWithoutAMeaningAreRefused() {
        Solver<String, String> average = Solver.of(TWO.mdp(), Objective.average());
        Solver<String, String> finite = Solver.of(TWO.mdp(), DISCOUNTED.within(3));
        assertRefused(() -> solver.sweeps(3).solve(), "'modified'");
        assertRefused(
                () -> solver.method(Method.VALUE).evaluation(Evaluation.DIRECT).solve(), "no evaluation");
        assertRefused(() -> solver.finalValues(state -> 1).solve(), "need a horizon");
        assertRefused(() -> average.method(Method.ASYNC).solve(), "average");
        assertRefused(() -> finite.method(Method.POLICY).solve(), "backward induction");
        assertRefused(() -> finite.improve(Policy.uniform()), "depends on the step");
    }

    @Test
    void stepsCanBeTakenInAnyOrder() {
        Iteration<String, String> steps =
                solver.startFrom(Policy.always("stay")).iterate();
        steps.sweep(2);
        assertThat(steps.value("a")).isCloseTo(1.9, within(1e-12));
        steps.sweepInPlace(List.of("b", "b"));
        assertThat(steps.value("b")).isCloseTo(2 + 0.9 * (2 + 0.9 * 3.8), within(1e-12));
        assertThat(steps.improve(List.of("b"))).isZero();
        assertThat(steps.solution().status()).isEqualTo(Status.ROUND_LIMIT);
        Promise.assertTrueBounds(steps.solution(), new Oracle(TWO, DISCOUNTED));

        assertThat(steps.backup(List.of("a"))).isOne();
        assertThat(steps.action("a")).isEqualTo("move");
        assertThat(steps.value("a")).isEqualTo(0.9 * steps.value("b"));
        do {
            steps.evaluate();
        } while (steps.improve() > 0);
        Promise.assertOptimal(steps.solution(), new Oracle(TWO, DISCOUNTED));
    }

    private static void assertRefused(ThrowingCallable call, String words) {
        assertThatThrownBy(call).isInstanceOf(ModelException.class).hasMessageContaining(words);
    }

    /** The models differ in their terminal transitions, and b is terminal in the first alone. */
    @Test
    void theStepsOfAHorizonMayEndInDifferentWays() {
        Mdp<String, String> first = Mdp.<String, String>builder()
                .add("a", "go", "b", 1, 1)
                .terminal("b")
                .build();
        Mdp<String, String> later = Mdp.<String, String>builder()
                .addTerminal("a", "go", "a", 1, 0)
                .add("b", "go", "b", 0.5, 4)
                .addTerminal("b", "go", "b", 0.5, 4)
                .build();
        Solution<String, String> found = Solver.of(first, Objective.total().within(3))
                .laterModels(step -> later)
                .solve();
        assertThat(found.bounds("a").contains(1 + 4 + 2)).isTrue();
        assertThat(found.status()).isEqualTo(Status.OPTIMAL);
        assertThat(found.value("b")).isZero();
    }
}
