package dev.howard.io.table;

import static dev.howard.model.ModelException.require;

import dev.howard.io.base.Input;
import dev.howard.io.base.Numerals;
import dev.howard.io.base.RoundedSums;
import dev.howard.io.data.Model;
import dev.howard.io.data.ReadOptions;
import dev.howard.model.Faults;
import dev.howard.model.Mdp;
import dev.howard.model.ModelException;
import dev.howard.store.IndexedBuilder;
import dev.howard.store.TransitionBuffer;
import dev.howard.store.TransitionSink;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** Reads a model from a table of transitions. */
public final class TableReader {
    static final List<Column> NEEDED = List.of(Column.STATE, Column.ACTION, Column.NEXT_STATE, Column.PROBABILITY);

    private TableReader() {}

    /** Whether the rows of each state and action are taken to stand together. */
    private enum RowOrder {
        GROUPED,
        ANY
    }

    public static Model read(Path file, ReadOptions options) throws IOException {
        try {
            return read(new Table.InFile(file, options), options);
        } catch (HeaderSearch.NotFound e) {
            if (!Workbook.isOne(file) || options.sheet().isPresent()) {
                throw e;
            }
            return Matrices.read(file, options)
                    .orElseThrow(() -> new ModelException(e.getMessage() + ". " + Matrices.LAYOUT, e));
        }
    }

    /**
     * Most tables keep the rows of a choice together, and are streamed into the model. In any other a choice soon seems
     * short or repeated, and the table is read again and sorted; only that reading's faults are real.
     */
    static Model read(Table.Source source, ReadOptions options) throws IOException {
        Optional<RewardTable> rewards = options.rewards()
                .filter(TableReader::isFile)
                .map(Path::of)
                .map(path -> Input.from(path, () -> RewardTable.read(path, options)));
        return Spelling.settle(options.exits(), spelling -> {
            try {
                return source.read(NEEDED, table -> read(table, spelling, options, rewards, RowOrder.GROUPED));
            } catch (Faults.Found e) {
                return source.read(NEEDED, table -> read(table, spelling, options, rewards, RowOrder.ANY));
            }
        });
    }

    private static Model read(
            Table table, Spelling spelling, ReadOptions options, Optional<RewardTable> rewards, RowOrder order)
            throws IOException {
        Optional<String> chosen = options.rewards().filter(_ -> rewards.isEmpty());
        ColumnRoles roles = chosen.map(name -> ColumnRoles.ofModel(table.header, column(table.header, name)))
                .orElseGet(() -> ColumnRoles.ofModel(table.header, options.rewardsNeeded() && rewards.isEmpty()));
        boolean costs = rewards.map(RewardTable::costs).orElse(roles.payoff().costs());
        require(
                !roles.hasRewards() || costs == roles.payoff().costs(),
                "one table has rewards and the other costs; make them the same");
        Model model = roles.form().isPlain()
                ? readPlain(table, roles, spelling, options, rewards, costs || options.costs(), order)
                : DetailedTable.read(table, roles, spelling, options, rewards, costs || options.costs());

        if (chosen.isPresent() && !roles.hasRewards()) {
            return model.earning(Mdp.STEPS);
        }
        return rewards.map(given -> model.noting(given.notes(roles.hasRewards())))
                .orElse(roles.hasRewards() ? model : model.with(Model.Rewards.NONE));
    }

    private static Model readPlain(
            Table table,
            ColumnRoles given,
            Spelling spelling,
            ReadOptions options,
            Optional<RewardTable> rewards,
            boolean costs,
            RowOrder order)
            throws IOException {
        Faults faults = new Faults(order == RowOrder.ANY ? Faults.LIMIT : 1);
        CountColumn counts = new CountColumn(table);
        RewardColumns named = new RewardColumns(table, options.namedRewards(), given.form());
        ColumnRoles roles = given.reading(IntStream.concat(Arrays.stream(named.columns()), counts.columns())
                .toArray());

        TransitionRows rows = new TransitionRows(table, roles, spelling);
        rows.atTerminalRow = named::checkTerminalRow;
        IndexedBuilder<String, String> builder = rows.builder(faults, costs);

        builder.sums(new RoundedSums(options.normalize()));
        Optional<RewardTable.Join> join = rewards.map(second -> second.join(rows));
        TransitionSink sink = join.isPresent() ? join.get().into(builder) : builder;
        if (order == RowOrder.ANY) {
            TransitionBuffer buffer = new TransitionBuffer();
            rows.read(counts.before(named.before(buffer)), faults);
            builder.expect(buffer.choiceCount(), buffer.size());
            buffer.replay(sink);
        } else {
            table.whenSized(count -> builder.expect(0, count));
            rows.read(counts.before(named.before(sink)), faults);
        }
        join.ifPresent(joined -> joined.checkAllUsed(faults));
        return counts.addTo(named.addTo(rows.finish(builder, options.exits(), costs), rows), rows);
    }

    private static boolean isFile(String name) {
        return new File(name).exists();
    }

    /** The column that a name of rewards stands for, or -1 for the steps. */
    private static int column(Header header, String name) {
        int column = header.find(name);
        if (column < 0 && !name.equals(Mdp.STEPS)) {
            throw new ModelException("--rewards " + name + ": there is no such file, nor such a column in "
                    + Numerals.quote(String.join(", ", header.titles())));
        }
        return column;
    }
}
