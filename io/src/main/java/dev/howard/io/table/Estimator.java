package dev.howard.io.table;

import dev.howard.io.data.Fit;
import dev.howard.io.data.Model;
import dev.howard.io.data.ReadOptions;
import dev.howard.io.data.Sheet;
import dev.howard.model.Faults;
import dev.howard.model.Mdp;
import dev.howard.model.ModelException;
import dev.howard.store.IndexedBuilder;
import dev.howard.store.TransitionSink;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Estimates a model from a log of transitions or of visits, by maximum likelihood. */
public final class Estimator {
    private final TransitionCounts seen = new TransitionCounts();
    private final long minCount;

    private Estimator(long minCount) {
        this.minCount = minCount;
    }

    public static Fit fit(Path file, ReadOptions options, long minCount) throws IOException {
        return fit(new Table.InFile(file, options), options, minCount);
    }

    static Fit fit(Table.Source source, ReadOptions options, long minCount) throws IOException {
        return Spelling.settle(options.exits(), spelling -> {
            Table.Use<Fit> use = table -> new Estimator(minCount).estimate(table, spelling, options);
            try {
                return source.read(List.of(Column.STATE, Column.ACTION, Column.NEXT_STATE), use);
            } catch (HeaderSearch.NotFound e) {
                return source.read(List.of(Column.STATE, Column.ACTION), use);
            }
        });
    }

    private Fit estimate(Table table, Spelling spelling, ReadOptions options) throws IOException {
        Faults faults = new Faults();
        TransitionRows rows;
        List<String> notes = new ArrayList<>();
        if (table.header.has(Column.NEXT_STATE)) {
            rows = new TransitionRows(table, ColumnRoles.ofLog(table.header), spelling);
            rows.read(seen, faults);
        } else {
            VisitLog visits = new VisitLog(table, spelling);
            rows = visits.rows;
            notes.addAll(visits.read(seen, faults));
        }
        List<Fit.Seen> pairs = seen.pairs()
                .map(pair -> new Fit.Seen(rows.states.get(pair.state()), rows.actions.get(pair.action()), pair.count()))
                .sorted(Comparator.comparingLong(Fit.Seen::count))
                .toList();
        if (pairs.stream().noneMatch(pair -> pair.count() >= minCount)) {
            throw new ModelException("no state-action pair was observed " + Math.max(1, minCount) + " or more times");
        }
        boolean costs = rows.roles.payoff().costs() || options.costs();
        IndexedBuilder<String, String> builder = rows.builder(faults, costs);
        seen.forEachResult(
                minCount,
                result -> builder.add(
                        result.pair().state(),
                        result.pair().action(),
                        result.next(),
                        result.share(),
                        result.reward(),
                        result.terminal(),
                        TransitionSink.EXACT,
                        result.line()));
        Stream.of(rows.states, rows.actions).forEach(names -> noteCases(names.list(), notes));
        boolean earns = rows.roles.payoff().column() >= 0;
        if (!earns) {
            notes.add("the log has no column reward or cost, so the model has none; solve it with --rewards FILE");
        }
        Model model = rows.finish(builder, options.exits(), costs)
                .with(earns ? Model.Rewards.OWN : Model.Rewards.NONE)
                .noting(notes);
        Sheet sheet = new Sheet(
                Stream.concat(ModelSheet.columns(costs).stream(), Stream.of("count"))
                        .toList(),
                Stream.<Class<?>>concat(ModelSheet.types().stream(), Stream.of(Long.class))
                        .toList(),
                sink -> write(model.mdp(), rows, sink));
        Mdp<String, String> counted = model.mdp().withNamedRewards(Mdp.COUNT, (state, action) ->
                (double) seen.count(rows.states.find(state), rows.actions.find(action)));
        return new Fit(model.with(counted), ModelSheet.finish(model, sheet), pairs);
    }

    /** A model's sums would show such a slip, but a log has none. */
    private static void noteCases(List<String> names, List<String> notes) {
        Map<String, String> byLowerCase = new HashMap<>();
        for (String name : names) {
            String other = byLowerCase.putIfAbsent(name.toLowerCase(Locale.ROOT), name);
            if (other != null) {
                notes.add(
                        "names that differ only in case, such as '" + other + "' and '" + name + "', were kept apart");
                return;
            }
        }
    }

    private void write(Mdp<String, String> mdp, TransitionRows rows, Consumer<List<@Nullable Object>> sink) {
        BitSet over = new BitSet();
        IntStream.range(0, rows.states.size())
                .filter(state -> mdp.isTerminal(rows.states.get(state)))
                .forEach(over::set);
        Set<String> exits = new LinkedHashSet<>();
        seen.forEachResult(minCount, result -> {
            TransitionCounts.PairCount pair = result.pair();
            String next = result.next() < 0 ? null : rows.states.get(result.next());
            if (!over.get(pair.state())) {
                sink.accept(Arrays.asList(
                        rows.states.get(pair.state()),
                        rows.actions.get(pair.action()),
                        next,
                        result.share(),
                        result.reward(),
                        result.terminal(),
                        result.count()));
                if (next != null && !result.terminal() && over.get(result.next())) {
                    exits.add(next);
                }
            }
        });
        exits.forEach(state ->
                sink.accept(ModelSheet.terminalRow(state, ModelSheet.types().size() + 1)));
    }
}
