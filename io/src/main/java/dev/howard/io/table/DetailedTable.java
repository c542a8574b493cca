package dev.howard.io.table;

import static dev.howard.model.ModelException.require;

import dev.howard.io.base.RoundedSums;
import dev.howard.io.data.Model;
import dev.howard.io.data.ReadOptions;
import dev.howard.model.Faults;
import dev.howard.model.Form;
import dev.howard.model.Mdp;
import dev.howard.store.BranchBuffer;
import dev.howard.store.IndexedBuilder;
import dev.howard.store.SumRule;
import dev.howard.store.TransitionSink;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/** Reads a table whose outcomes have durations, rates, discounts, intervals or steps. Its rows may come in any order. */
final class DetailedTable {
    private DetailedTable() {}

    static Model read(
            Table table,
            ColumnRoles given,
            Spelling spelling,
            ReadOptions options,
            Optional<RewardTable> rewards,
            boolean costs)
            throws IOException {
        FormColumns form = given.form();
        require(
                !options.normalize() || (form.form() != Form.RATES && form.form() != Form.INTERVALS),
                "rates and intervals have no sum to scale; leave --normalize out");
        // Named rewards are expectations by pair, and neither steps nor intervals have one.
        boolean keepsNamed = form.step() < 0 && form.form() != Form.INTERVALS;
        RewardColumns named = new RewardColumns(table, keepsNamed ? options.namedRewards() : List.of(), form);
        TransitionRows rows = new TransitionRows(table, given.reading(named.columns()), spelling);
        rows.atTerminalRow = () -> {
            form.checkTerminalRow(table);
            named.checkTerminalRow();
        };
        Faults faults = new Faults();
        BranchBuffer buffer = new BranchBuffer(form.form());
        Optional<RewardTable.Join> join = rewards.map(second -> second.join(rows));
        TransitionSink sink = form.into(buffer, table);
        rows.read(named.before(join.isPresent() ? join.get().before(sink) : sink), faults);
        join.ifPresent(joined -> joined.checkAllUsed(faults));
        List<SumRule> sums = new ArrayList<>();
        Supplier<IndexedBuilder<String, String>> builders = () -> {
            IndexedBuilder<String, String> builder = rows.builder(faults, costs);
            builder.sums(new RoundedSums(options.normalize()));
            sums.add(builder.sums());
            rows.terminalStates.stream().forEach(builder::terminal);
            return builder;
        };
        Mdp<String, String> mdp = buffer.build(rows.states.list(), builders, options.exits(), /* renumber= */ true);
        return named.addTo(rows.finish(mdp, costs), rows)
                .noting(sums.stream()
                        .flatMap(rule -> rule.notes().stream())
                        .distinct()
                        .toList());
    }
}
