package dev.howard.bridge;

import dev.howard.io.Tables;
import dev.howard.io.base.Numerals;
import dev.howard.io.data.Answer;
import dev.howard.io.data.Findings;
import dev.howard.io.data.Model;
import dev.howard.io.data.Sheet;
import dev.howard.io.data.Summary;
import dev.howard.io.text.Wording;
import dev.howard.model.Mdp;
import dev.howard.model.NumberedMdp;
import dev.howard.solve.Solution;
import java.io.IOException;
import java.io.StringWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Models, solutions and findings, as Python takes them. */
final class Replies {
    private Replies() {}

    /** Keeps a model whose states and actions Python knows, or that are just numbers. */
    static Reply model(Model model) {
        Mdp<String, String> mdp = model.mdp();
        return new Reply()
                .keeping(model)
                .put("states", mdp.states().size())
                .put("actions", mdp.actions().size())
                .put("pairs", mdp.pairCount())
                .put("costs", model.costs())
                .put("notes", model.notes());
    }

    /** The same, with the names of its states and actions, and the parts of its states. */
    static Reply namedModel(Model model) {
        Mdp<String, String> mdp = model.mdp();
        return model(model)
                .put("states", names(mdp.states()))
                .put("actions", names(mdp.actions()))
                .putAll(parts(model));
    }

    /** Some names, or only their count if each is its own number. */
    static Object names(List<String> names) {
        return IntStream.range(0, names.size()).allMatch(k -> Numerals.index(names.get(k)) == k) ? names.size() : names;
    }

    /** The names of the variables, and for each its value in each state. */
    static Map<String, Object> parts(Model model) {
        List<String> names = model.variables().names();
        int states = names.isEmpty() ? 0 : model.mdp().states().size();
        return Map.of(
                "variables",
                names,
                "parts",
                IntStream.range(0, states).mapToObj(model.variables().values()).toList());
    }

    /** Adds the arrays of a solution, with a prefix to their names. */
    static Reply solution(Reply reply, String prefix, Answer answer) {
        Solution<String, String> solution = answer.solution();
        if (solution.mixes()) {
            reply.put(prefix + "share", solution.pairShares());
        }
        return reply.put(prefix + "status", Wording.name(answer.status()))
                .put(prefix + "value", solution.values())
                .put(prefix + "lower", solution.lowerBounds())
                .put(prefix + "upper", solution.upperBounds())
                .put(prefix + "action", solution.actionNumbers());
    }

    /** The same with its summary, for a solution that is not kept. */
    static Reply wholeSolution(Reply reply, String prefix, Answer answer) {
        return solution(reply, prefix, answer).put(prefix + "summary", summary(answer));
    }

    /** The fields of its JSON, and the facts that people read. */
    static Map<String, Object> summary(Answer given) {
        Answer answer = given.withDoubt();
        Map<String, Object> summary = answer.fields();
        summary.put("facts", Summary.of(answer));
        summary.put("minimize", answer.solution().objective().minimize());
        summary.put("horizon", answer.solution().objective().horizon().isPresent());
        return summary;
    }

    /** By pair, what a function of its state has for its action, or 0. */
    static double[] byPair(Mdp<String, String> mdp, Function<String, Map<String, Double>> byState) {
        NumberedMdp numbered = mdp.numbered();
        double[] numbers = new double[numbered.firstPair(numbered.states())];
        for (int state = 0; state < numbered.states(); state++) {
            Map<String, Double> byAction = byState.apply(mdp.states().get(state));
            for (int pair = numbered.firstPair(state); pair < numbered.firstPair(state + 1); pair++) {
                numbers[pair] = byAction.getOrDefault(mdp.actions().get(numbered.action(pair)), 0.0);
            }
        }
        return numbers;
    }

    /** Adds the fields of its JSON, its tables, and the text that the command line prints. */
    static Reply findings(Reply reply, Findings findings) throws IOException {
        StringWriter text = new StringWriter();
        Tables.overview(findings, text);
        reply.put("fields", findings.fields()).put("text", text.toString());
        findings.tables().forEach((name, sheet) -> table(reply, Wording.key(name), sheet));
        return reply;
    }

    /** Adds the titles of a table as {@code table:NAME}, and each column as {@code NAME:TITLE}. */
    static Reply table(Reply reply, String name, Sheet sheet) {
        List<List<@Nullable Object>> columns = new ArrayList<>();
        sheet.columns().forEach(_ -> columns.add(new ArrayList<>()));
        sheet.rows().forEach(row -> {
            for (int k = 0; k < row.size(); k++) {
                columns.get(k).add(row.get(k));
            }
        });
        for (int k = 0; k < columns.size(); k++) {
            reply.put(
                    name + ":" + sheet.columns().get(k),
                    column(columns.get(k), sheet.types().get(k)));
        }
        return reply.put("table:" + name, sheet.columns());
    }

    private static Object column(List<@Nullable Object> cells, Class<?> type) {
        if (type == Double.class) {
            return cells.stream()
                    .mapToDouble(cell -> cell instanceof Number number ? number.doubleValue() : Double.NaN)
                    .toArray();
        }
        return type == Long.class && cells.stream().allMatch(Objects::nonNull)
                ? cells.stream()
                        .mapToLong(cell -> ((Number) Objects.requireNonNull(cell)).longValue())
                        .toArray()
                : cells;
    }
}
