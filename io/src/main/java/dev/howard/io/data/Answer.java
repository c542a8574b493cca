package dev.howard.io.data;

import dev.howard.analyze.Doubt;
import dev.howard.analyze.Starts;
import dev.howard.io.base.Mixture;
import dev.howard.method.Status;
import dev.howard.model.ModelException;
import dev.howard.model.Objective;
import dev.howard.solve.Estimate;
import dev.howard.solve.Solution;
import dev.howard.solve.Stopped;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * What is to be written of a solution.
 *
 * @param solution the policy and its values
 * @param variables the parts of each state
 * @param shown the states to write; all if there are none
 * @param ties by state, the actions that are as good as the one taken
 * @param actionValues by state, the value of each action
 * @param seconds by stage, the time that it took
 * @param starts the states to start from; the model's own, or else all, if there are none
 * @param notes all that was assumed, changed or left out
 * @param status how the work ended: as the solution did, unless something was stopped after it
 * @param doubt what the model's counts leave open of the start's value, once that was {@linkplain #withDoubt found}
 * @param property the answer to the model's {@link Question}, if it has one
 */
public record Answer(
        Solution<String, String> solution,
        Variables variables,
        List<String> shown,
        Optional<Function<String, List<String>>> ties,
        Optional<Function<String, Map<String, Double>>> actionValues,
        Map<String, Double> seconds,
        List<String> starts,
        List<String> notes,
        Status status,
        Optional<Doubt<String, String>> doubt,
        Optional<PropertyAnswer> property) {
    /** An answer whose doubt is not yet known. */
    public Answer(
            Solution<String, String> solution,
            Variables variables,
            List<String> shown,
            Optional<Function<String, List<String>>> ties,
            Optional<Function<String, Map<String, Double>>> actionValues,
            Map<String, Double> seconds,
            List<String> starts,
            List<String> notes,
            Status status) {
        this(
                solution,
                variables,
                shown,
                ties,
                actionValues,
                seconds,
                starts,
                notes,
                status,
                Optional.empty(),
                Optional.empty());
    }

    /** All states of a solution, {@linkplain #completed completed}, and nothing more. */
    public static Answer of(Solution<String, String> solution) {
        return of(solution, Variables.NONE, Map.of(), List.of()).completed();
    }

    /** All states of a solution, with what is known of its model and of the work. */
    public static Answer of(
            Solution<String, String> solution, Variables variables, Map<String, Double> seconds, List<String> notes) {
        return new Answer(
                solution,
                variables,
                List.of(),
                Optional.empty(),
                Optional.empty(),
                seconds,
                List.of(),
                notes,
                solution.status());
    }

    /** The same, for some states; for all if there are none. */
    public Answer showing(List<String> states) {
        return new Answer(
                solution, variables, states, ties, actionValues, seconds, starts, notes, status, doubt, property);
    }

    /** The same, with one more note. */
    public Answer noting(String note) {
        return ending(
                status,
                Stream.concat(notes.stream(), Stream.of(note)).distinct().toList());
    }

    /** The same, with the status and the notes of some later work. */
    public Answer ending(Status last, List<String> allNotes) {
        return new Answer(
                solution, variables, shown, ties, actionValues, seconds, starts, allNotes, last, doubt, property);
    }

    /** The same, with a note that a part such as "the bias" is missing, and the status that says why. */
    public Answer without(String part, Status why) {
        return ending(why, notes).noting(Summary.leftOut(part, why));
    }

    /**
     * The same, with all that it needs computed, so that writing it solves nothing. What the solver's deadline or an
     * interrupt does not allow is left out.
     */
    public Answer completed() {
        String state = solution.mdp().states().get(0);
        Answer answer = withDoubt();
        try {
            if (solution.objective().criterion() == Objective.Criterion.AVERAGE) {
                if (solution.mdp().isStored()) {
                    solution.bias(state);
                } else {
                    answer = answer.noting("there is no bias, since the model was solved in blocks");
                }
            }
        } catch (Stopped stopped) {
            answer = answer.without("the bias", stopped.status());
        }
        try {
            actionValues.ifPresent(values -> Objects.requireNonNull(values.apply(state)));
        } catch (Stopped stopped) {
            return new Answer(
                            solution,
                            variables,
                            shown,
                            ties,
                            Optional.empty(),
                            seconds,
                            starts,
                            answer.notes,
                            status,
                            answer.doubt,
                            property)
                    .without("the action values", stopped.status());
        }
        return actionValues.isEmpty() || solution.status().isComplete()
                ? answer
                : answer.noting("the action values rest on values that are not final; explain gives their bounds");
    }

    /** The same, with the range that the model's counts leave, or a note on why there is none. Without counts it is as it was. */
    public Answer withDoubt() {
        if (doubt.isPresent() || !Doubt.isKnown(solution.mdp())) {
            return this;
        }
        String part = "the range that the counts leave";
        try {
            return solution.status().isCutShort()
                    ? without(part, solution.status())
                    : new Answer(
                            solution,
                            variables,
                            shown,
                            ties,
                            actionValues,
                            seconds,
                            starts,
                            notes,
                            status,
                            Optional.of(Doubt.of(solution, starts)),
                            property);
        } catch (Stopped stopped) {
            return without(part, stopped.status());
        } catch (ModelException e) {
            return noting("the values take the observed shares for the truth, and " + part + " is missing: "
                    + e.getMessage());
        }
    }

    /** The same, with the answer to a property. */
    public Answer with(PropertyAnswer found) {
        return new Answer(
                solution,
                variables,
                shown,
                ties,
                actionValues,
                seconds,
                starts,
                notes,
                status,
                doubt,
                Optional.of(found));
    }

    /** The value from the start, or that of the property. */
    public Estimate start() {
        if (property.isPresent()) {
            return property.get().value();
        }
        return starts.isEmpty() ? Starts.value(solution) : Starts.value(solution, starts);
    }

    /** The numbers of the states to write. */
    public IntStream states() {
        return shown.isEmpty()
                ? IntStream.range(0, solution.entries().size())
                : shown.stream().mapToInt(solution.mdp()::indexOf);
    }

    /** Whether the states have a bias: under the average criterion, once this is {@linkplain #completed completed}. */
    public boolean hasBias() {
        return solution.knowsBias();
    }

    /** Whether its bounds came with it, as they do for a small model. */
    public boolean hasBiasBounds() {
        return hasBias() && solution.mdp().states().size() <= Solution.MOST_STATES_FOR_BIAS_BOUNDS;
    }

    /** The status, the criterion, the seconds, the rounds, the notes and the start, as the answer's JSON has them. */
    public Map<String, Object> fields() {
        return Fields.of(this);
    }

    /** A row for each state; with action values, one for each of its actions. */
    public Sheet sheet() {
        return actionValues.map(this::byAction).orElseGet(this::byState);
    }

    /** A row for each state. Only its items have the action values. */
    public Sheet byState() {
        Columns<Row> columns = this.<Row>stateColumns(row -> row)
                .action("action", Mixture.COLUMN, solution, Row::state, row -> row.entry.action())
                .real("value", row -> row.entry.value())
                .real("lower", row -> row.entry.lower())
                .real("upper", row -> row.entry.upper());
        if (hasBias()) {
            columns.real("bias", row -> solution.bias(row.state()));
        }
        if (hasBiasBounds()) {
            columns.member("bias_lower", row -> solution.biasBounds(row.state()).lower())
                    .member(
                            "bias_upper",
                            row -> solution.biasBounds(row.state()).upper());
        }
        ties.ifPresent(tied -> columns.column("ties", String.class, row -> String.join(" | ", tied.apply(row.state())))
                .member("ties", row -> tied.apply(row.state())));
        actionValues.ifPresent(values -> columns.member("q", row -> values.apply(row.state())));
        return columns.of(this::forEachRow);
    }

    private record Row(Solution.Entry<String, String> entry, List<String> parts) {
        String state() {
            return entry.state();
        }
    }

    private Sheet byAction(Function<String, Map<String, Double>> values) {
        record Pair(Row row, String action, double q, double share) {}
        Columns<Pair> columns = stateColumns(Pair::row)
                .text("action", Pair::action)
                .real("q", Pair::q)
                .flag("chosen", pair -> pair.share > 0);
        if (solution.mixes()) {
            columns.real("probability", Pair::share);
        }
        return columns.of(sink -> forEachRow(row -> {
            Map<String, Double> shares = solution.shares(row.state());
            values.apply(row.state())
                    .forEach((action, q) -> sink.accept(new Pair(row, action, q, shares.getOrDefault(action, 0.0))));
        }));
    }

    private <T> Columns<T> stateColumns(Function<T, Row> row) {
        Columns<T> columns =
                new Columns<T>().text("state", item -> row.apply(item).state());
        for (int k = 0; k < variables.names().size(); k++) {
            int part = k;
            columns.text(
                    "state_" + variables.names().get(k),
                    item -> row.apply(item).parts.get(part));
        }
        return columns;
    }

    private void forEachRow(Consumer<Row> sink) {
        List<Solution.Entry<String, String>> entries = solution.entries();
        states().forEach(state ->
                sink.accept(new Row(entries.get(state), variables.values().apply(state))));
    }
}
