package dev.howard.io.data;

import dev.howard.analyze.Comparison;
import dev.howard.analyze.Comparison.Change;
import dev.howard.analyze.Explanation;
import dev.howard.analyze.Explanation.Option;
import dev.howard.analyze.Returns;
import dev.howard.analyze.Simulation;
import dev.howard.analyze.Simulation.Step;
import dev.howard.analyze.Visits;
import dev.howard.io.base.Mixture;
import dev.howard.io.text.Wording;
import dev.howard.model.Mdp;
import dev.howard.model.ModelException;
import dev.howard.model.NumberedMdp;
import dev.howard.model.Objective.Criterion;
import dev.howard.model.Payout;
import dev.howard.solve.Estimate;
import dev.howard.solve.Solution;
import dev.howard.solve.Solution.Bounds;
import dev.howard.solve.Solver;
import dev.howard.solve.Stopped;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The analyses of {@link dev.howard.analyze} as facts and tables. Findings leave nothing to be solved while they are written.
 * What the solver's deadline or an interrupt does not allow is left out, and their notes and their status say so.
 */
public final class Analyses {
    private static final int MAX_STATES_NAMED = 3;
    private static final int MAX_CHANGES_SHOWN = 5;
    private static final List<Double> QUANTILES = List.of(0.0, 0.05, 0.25, 0.5, 0.75, 0.95, 1.0);
    private static final String NO_PAYOUTS =
            "left out, since the model is too large to keep a reward for each outcome: ";

    private final Solution<String, String> solution;
    private final Map<String, Object> figures = new LinkedHashMap<>();
    private final Map<String, Sheet> tables = new LinkedHashMap<>();

    /** A note is added to it for each thing that is left out. */
    private Answer answer;

    private record Pair(String state, Option<String> option) {}

    private Analyses(Answer answer) {
        this.answer = answer;
        solution = answer.solution();
    }

    /** The action values and regrets of the answer's states and, if it names some, their likeliest outcomes. */
    public static Findings explain(Answer answer) {
        return new Analyses(answer).explain();
    }

    /** The answer's states, with the visits to them. */
    public static Findings visits(Answer answer, Supplier<Visits<String>> visits) {
        Analyses found = new Analyses(answer);
        Columns<String> columns = found.stateColumns();
        found.addVisits(columns, visits);
        return found.withStates(found.withBounds(columns));
    }

    /** What a policy loses, and the changes that improve it most. The answer holds the policy in use. */
    public static Findings compare(Answer answer, Comparison<String, String> comparison) {
        return new Analyses(answer).compare(comparison);
    }

    /** The mean return beside the computed one, and its spread. The answer holds the simulation's solution. */
    public static Findings simulate(Answer answer, Simulation<String, String> simulation, Returns returns) {
        return new Analyses(answer).simulate(simulation, returns);
    }

    /** The answer, with a note if fewer runs were made than were wanted. */
    public static Answer notingRuns(Answer answer, Returns returns, int wanted) {
        if (returns.runs() >= wanted) {
            return answer;
        }
        return returns.status().isCutShort()
                ? answer.without(
                        Wording.count(wanted - returns.runs(), "run") + " of " + Wording.count(wanted, "run"),
                        returns.status())
                : answer.noting(
                        "the runs are long, so only " + returns.runs() + " were made; ask for more with --runs");
    }

    /** Every step of a simulation's first runs. If they are stopped, it has the steps so far, and tells a listener. */
    public static Sheet trajectories(Simulation<String, String> simulation, int runs, Consumer<Stopped> listener) {
        record Row(int run, Step<String, String> step) {}
        Columns<Row> columns = new Columns<Row>().whole("run", Row::run).whole("step", row -> row.step.step());
        if (simulation.solution().mdp().form().isTimed()) {
            columns.real("time", row -> row.step.time());
        }
        return columns.text("state", row -> row.step.state())
                .text("action", row -> row.step.action())
                .text("next_state", row -> row.step.next())
                .real(amount(simulation.solution()), row -> row.step.reward())
                .flag("terminal", row -> row.step.terminal())
                .of(sink -> {
                    try {
                        IntStream.range(0, runs)
                                .forEach(run -> simulation.replay(run, step -> sink.accept(new Row(run, step))));
                    } catch (Stopped stopped) {
                        listener.accept(stopped);
                    }
                });
    }

    /**
     * The policy of each step of a finite horizon, from the last step to step 0. Nothing is held: asking for the rows solves
     * the model, and hands the solution on.
     */
    public static Sheet steps(
            Solver<String, String> solver, List<String> states, Consumer<Solution<String, String>> solved) {
        record Row(int step, String state, @Nullable String action) {}
        return new Columns<Row>()
                .whole("step", Row::step)
                .text("state", Row::state)
                .text("action", Row::action)
                .of(sink -> solved.accept(solver.watchSteps((actions, step) -> IntStream.range(0, states.size())
                                .forEach(state -> sink.accept(new Row(step, states.get(state), actions.get(state)))))
                        .solve()));
    }

    /** The same for soft choices, with a row for each action and its probability. */
    public static Sheet softSteps(
            Solver<String, String> solver, Mdp<String, String> mdp, Consumer<Solution<String, String>> solved) {
        record Row(int step, int state, int action, double share) {}
        return new Columns<Row>()
                .whole("step", Row::step)
                .text("state", row -> mdp.states().get(row.state))
                .text("action", row -> mdp.actions().get(row.action))
                .real("probability", Row::share)
                .of(sink -> solved.accept(solver.watchStepShares((shares, step) -> {
                            NumberedMdp pairs = mdp.atStep(step).numbered();
                            for (int state = 0; state < pairs.states(); state++) {
                                for (int pair = pairs.firstPair(state); pair < pairs.firstPair(state + 1); pair++) {
                                    sink.accept(new Row(step, state, pairs.action(pair), shares[pair]));
                                }
                            }
                        })
                        .solve()));
    }

    private Findings explain() {
        answer = answer.completed();
        boolean known = answer.hasBias() || solution.objective().criterion() != Criterion.AVERAGE;
        Columns<Pair> columns = new Columns<Pair>()
                .text("state", Pair::state)
                .text("action", pair -> pair.option.action())
                .real("q", pair -> pair.option.value())
                .real("regret", pair -> pair.option.regret())
                .flag("tied_for_best", pair -> pair.option.tied())
                .flag("chosen", pair -> pair.option.chosen());
        if (!known) {
            answer = answer.without("the action values", answer.status());
            tables.put("actions", columns.of(sink -> {}));
            return findings("actions");
        }
        if (!solution.constraints().isEmpty()) {
            answer = answer.noting(
                    "q and the regrets count the objective alone, so an action may give some up to keep a limit");
        }
        Explanation<String, String> explanation = Explanation.of(solution);
        if (solution.mixes()) {
            columns.real("probability", pair -> pair.option.share());
        }
        if (solution.status().isCutShort()) {
            answer = answer.without("the regrets; q is known only within its bounds", solution.status());
        }
        if (!solution.status().isComplete()) {
            columns.real(
                            "q_lower",
                            pair -> explanation
                                    .bounds(pair.state, pair.option.action())
                                    .lower())
                    .real(
                            "q_upper",
                            pair -> explanation
                                    .bounds(pair.state, pair.option.action())
                                    .upper());
        }
        Consumer<Consumer<Pair>> pairs = sink -> forEachState(
                state -> explanation.options(state).forEach(option -> sink.accept(new Pair(state, option))));
        tables.put("actions", columns.of(pairs));
        if (!answer.shown().isEmpty()) {
            addOutcomes(explanation, pairs);
        }
        return findings("actions");
    }

    private void addOutcomes(Explanation<String, String> explanation, Consumer<Consumer<Pair>> pairs) {
        record Result(String state, String action, Payout<String> payout) {}
        if (!solution.mdp().keepsPayouts()) {
            answer = answer.noting(NO_PAYOUTS + "the " + amount(solution) + "s of the outcomes");
        }
        tables.put(
                "likeliest outcomes",
                new Columns<Result>()
                        .text("state", Result::state)
                        .text("action", Result::action)
                        .text("next_state", result -> result.payout.outcome().next())
                        .real("probability", result -> result.payout.outcome().probability())
                        .real(amount(solution), result -> result.payout.reward())
                        .flag("terminal", result -> result.payout.outcome().terminal())
                        .of(sink -> pairs.accept(pair -> explanation.outcomes(pair.state, pair.option.action()).stream()
                                .limit(MAX_STATES_NAMED)
                                .forEach(
                                        payout -> sink.accept(new Result(pair.state, pair.option.action(), payout))))));
    }

    private Findings compare(Comparison<String, String> comparison) {
        Solution<String, String> optimum = comparison.optimum();
        Bounds loss = comparison.lossBounds();
        figures.put("optimum", optimum.status());
        figures.put("mean loss", new Estimate(comparison.loss(), loss.lower(), loss.upper()));
        if (comparison.status().isCutShort()) {
            answer = answer.without("the losses, of which only bounds are known", comparison.status());
        }
        if (optimum.mixes()) {
            answer = answer.noting("the best policy mixes its actions, and best_action is its likeliest");
        }
        // What a stopped solve has is not the best.
        boolean solved = !optimum.status().isCutShort();
        Columns<String> columns = stateColumns()
                .text("best_action", state -> solved ? optimum.likeliestAction(state) : null)
                .real("best_value", state -> solved ? optimum.value(state) : Double.NaN)
                .real("loss", comparison::loss);
        if (solution.mdp().steps().isPresent()) {
            answer = answer.noting(
                    "left out, since the model changes with the step: the visits, and the best single changes");
        } else {
            addVisits(columns, comparison::visits);
            addChanges(comparison);
        }
        return withStates(withBounds(columns)
                .real("loss_lower", state -> comparison.lossBounds(state).lower())
                .real("loss_upper", state -> comparison.lossBounds(state).upper()));
    }

    private void addChanges(Comparison<String, String> comparison) {
        attempt("the best single changes", () -> {
            List<Change<String, String>> changes = comparison.changes(MAX_CHANGES_SHOWN);
            tables.put(
                    "best single changes",
                    new Columns<Change<String, String>>()
                            .text("state", Change::state)
                            .action("from", "from_" + Mixture.COLUMN, solution, Change::state, Change::from)
                            .text("to", Change::to)
                            .real("visits", change -> comparison.visits().expected(change.state()))
                            .real("gain", Change::gain)
                            .of(changes::forEach));
        });
    }

    private Findings simulate(Simulation<String, String> simulation, Returns returns) {
        Estimate start = simulation.start();
        Estimate computed = new Estimate(simulation.expected(), start.lower(), start.upper());
        Map<String, Number> sample = new LinkedHashMap<>();
        if (returns.runs() > 0) {
            sample.put("mean", returns.mean());
            sample.put("95% interval from", returns.interval().lower());
            sample.put("95% interval to", returns.interval().upper());
        }
        if (returns.knowsSpread()) {
            sample.put("standard deviation", returns.deviation());
        } else if (returns.runs() > 0) {
            answer = answer.noting(NO_PAYOUTS + "the standard deviation, the quantiles and the " + amount(solution)
                    + "s of single steps. The mean and its interval hold");
        }
        if (returns.unfinished() > 0) {
            answer = answer.noting("some runs met the limit on steps, and count with what they had; raise --steps");
        }
        figures.put("runs", returns.runs());
        figures.put("unfinished", returns.unfinished());
        figures.put("computed value", computed);
        figures.putAll(sample);

        Map<String, Number> all = new LinkedHashMap<>();
        all.put("runs", returns.runs());
        all.put("unfinished", returns.unfinished());
        all.put("computed value", computed.value());
        all.putAll(sample);
        if (returns.knowsSpread()) {
            tables.put(
                    "quantiles",
                    new Columns<Double>()
                            .real("share", share -> share)
                            .real("return", returns::quantile)
                            .of(QUANTILES::forEach));
            QUANTILES.forEach(share -> all.put("quantile " + share, returns.quantile(share)));
        }
        all.put("computed value lower", computed.lower());
        all.put("computed value upper", computed.upper());
        return Findings.of(
                answer,
                figures,
                tables,
                new Columns<Map.Entry<String, Number>>()
                        .text("statistic", Map.Entry::getKey)
                        .real("value", figure -> figure.getValue().doubleValue())
                        .of(all.entrySet()::forEach));
    }

    private Columns<String> stateColumns() {
        return new Columns<String>()
                .text("state", state -> state)
                .action("action", Mixture.COLUMN, solution, state -> state, solution::action)
                .real("value", solution::value);
    }

    private Columns<String> withBounds(Columns<String> columns) {
        return columns.real("lower", state -> solution.bounds(state).lower())
                .real("upper", state -> solution.bounds(state).upper());
    }

    /** A long run that cannot be resolved costs its own column alone. */
    private void addVisits(Columns<String> columns, Supplier<Visits<String>> source) {
        String first = solution.mdp().states().get(0);
        attempt("the visits and the long run", () -> {
            Visits<String> visits = source.get();
            visits.expected(first);
            columns.real("visits", visits::expected);
            try {
                attempt("the long run", () -> {
                    visits.longRun(first);
                    columns.real("long_run", visits::longRun);
                });
            } catch (ModelException tooSlow) {
                answer = answer.noting("left out, since the policy takes too many steps to settle: the long run");
            }
        });
    }

    private void attempt(String part, Runnable work) {
        try {
            work.run();
        } catch (Stopped stopped) {
            answer = answer.without(part, stopped.status());
        }
    }

    private Findings withStates(Columns<String> columns) {
        tables.put("states", columns.of(this::forEachState));
        return findings("states");
    }

    private Findings findings(String mainTable) {
        return Findings.of(answer, figures, tables, Objects.requireNonNull(tables.get(mainTable)));
    }

    private void forEachState(Consumer<String> action) {
        answer.states().mapToObj(solution.mdp().states()::get).forEach(action);
    }

    private static String amount(Solution<?, ?> solution) {
        return solution.objective().minimize() ? "cost" : "reward";
    }
}
