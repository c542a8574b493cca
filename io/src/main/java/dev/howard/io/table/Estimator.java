package dev.howard.io.table;

import dev.howard.io.data.Fit;
import dev.howard.io.data.Model;
import dev.howard.io.data.ReadOptions;
import dev.howard.io.data.Sheet;
import dev.howard.model.Faults;
import dev.howard.model.IndexedBuilder;
import dev.howard.model.Mdp;
import dev.howard.model.ModelException;
import dev.howard.model.Transitions;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Estimates a model from a log of transitions, by maximum likelihood. */
public final class Estimator {
    private record Pair(int state, int action) {}

    private record Result(int next, boolean terminal) {}

    /** A running mean, which stays exact while all rewards are equal. */
    private static final class Tally {
        long count;
        double mean;
        int line;
    }

    private final Map<Pair, Map<Result, Tally>> seen = new LinkedHashMap<>();

    private Estimator() {}

    public static Fit fit(Path file, ReadOptions options, long minCount) throws IOException {
        return Table.read(
                file,
                options,
                List.of(Column.STATE, Column.ACTION, Column.NEXT_STATE),
                table -> new Estimator().estimate(table, options, minCount));
    }

    private Fit estimate(Table table, ReadOptions options, long minCount) throws IOException {
        Faults faults = new Faults();
        TransitionRows rows = new TransitionRows(table, false, true);
        rows.read(
                (state, action, next, one, reward, terminal, places, line) -> {
                    if (!Double.isFinite(reward)) {
                        throw new Table.BadCell("an observed reward must be finite");
                    }
                    Tally tally = seen.computeIfAbsent(new Pair(state, action), pair -> new LinkedHashMap<>())
                            .computeIfAbsent(new Result(next, terminal), result -> new Tally());
                    tally.mean += (reward - tally.mean) / (double) ++tally.count;
                    tally.line = line;
                },
                faults);
        List<Fit.Seen> pairs = new ArrayList<>();
        seen.forEach((pair, results) ->
                pairs.add(new Fit.Seen(rows.states.get(pair.state), rows.actions.get(pair.action), total(results))));
        pairs.sort(Comparator.comparingLong(Fit.Seen::count));
        seen.values().removeIf(results -> total(results) < minCount);
        if (seen.isEmpty()) {
            throw new ModelException("no state-action pair was observed " + Math.max(1, minCount) + " or more times");
        }
        boolean costs = rows.payoff().costs() || options.costs();
        IndexedBuilder<String, String> builder = rows.builder(faults);
        seen.forEach((pair, results) -> {
            double total = (double) total(results);
            results.forEach((result, tally) -> builder.add(
                    pair.state,
                    pair.action,
                    result.next,
                    (double) tally.count / total,
                    tally.mean,
                    result.terminal,
                    Transitions.EXACT,
                    tally.line));
        });
        Model model = rows.finish(builder, options.exits(), costs);
        Sheet sheet = new Sheet(
                Stream.concat(ModelSheet.columns(costs).stream(), Stream.of("count"))
                        .toList(),
                Stream.<Class<?>>concat(ModelSheet.types().stream(), Stream.of(Long.class))
                        .toList(),
                sink -> write(model.mdp(), rows, sink));
        return new Fit(model, StateColumns.spread(model, sheet), pairs);
    }

    private void write(Mdp<String, String> mdp, TransitionRows rows, Consumer<List<@Nullable Object>> sink) {
        Set<String> exits = new LinkedHashSet<>();
        seen.forEach((pair, results) -> {
            String state = rows.states.get(pair.state);
            double total = (double) total(results);
            results.forEach((result, tally) -> {
                String next = result.next < 0 ? null : rows.states.get(result.next);
                if (!mdp.isTerminal(state)) {
                    sink.accept(Arrays.asList(
                            state,
                            rows.actions.get(pair.action),
                            next,
                            (double) tally.count / total,
                            tally.mean,
                            result.terminal,
                            tally.count));
                    if (next != null && !result.terminal && mdp.isTerminal(next)) {
                        exits.add(next);
                    }
                }
            });
        });
        exits.forEach(state -> sink.accept(Arrays.asList(state, null, null, null, null, null, null)));
    }

    private static long total(Map<Result, Tally> results) {
        return results.values().stream().mapToLong(tally -> tally.count).sum();
    }
}
