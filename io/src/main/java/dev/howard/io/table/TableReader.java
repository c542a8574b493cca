package dev.howard.io.table;

import dev.howard.io.base.Input;
import dev.howard.io.data.Model;
import dev.howard.io.data.ReadOptions;
import dev.howard.model.Faults;
import dev.howard.model.IndexedBuilder;
import dev.howard.model.ModelException;
import dev.howard.model.TransitionBuffer;
import dev.howard.model.Transitions;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** Reads a model from a table of transitions. */
public final class TableReader {
    static final List<Column> NEEDED = List.of(Column.STATE, Column.ACTION, Column.NEXT_STATE, Column.PROBABILITY);

    private TableReader() {}

    /**
     * Most files keep the rows of a choice together, and are streamed into the model. In any other a choice soon seems
     * short or repeated, and the file is read again and sorted; only that reading's faults are real.
     */
    public static Model read(Path file, ReadOptions options) throws IOException {
        Optional<RewardTable> rewards =
                options.rewards().map(Path::of).map(path -> Input.from(path, () -> RewardTable.read(path, options)));
        try {
            return Table.read(file, options, NEEDED, table -> read(table, options, rewards, false));
        } catch (Faults.Found e) {
            return Table.read(file, options, NEEDED, table -> read(table, options, rewards, true));
        }
    }

    private static Model read(Table table, ReadOptions options, Optional<RewardTable> rewards, boolean sort)
            throws IOException {
        Faults faults = new Faults(sort ? Faults.LIMIT : 1);
        TransitionRows rows = new TransitionRows(table, true, options.rewardsNeeded() && rewards.isEmpty());
        boolean costs = rewards.map(RewardTable::costs).orElse(rows.payoff().costs());
        if (rows.payoff().column() >= 0 && costs != rows.payoff().costs()) {
            throw new ModelException("one table has rewards and the other costs; make them the same");
        }
        IndexedBuilder<String, String> builder = rows.builder(faults);
        builder.costs(costs || options.costs());
        Optional<RewardTable.Join> join = rewards.map(given -> given.join(rows, builder));
        Transitions sink = join.isPresent() ? join.get() : builder;
        if (sort) {
            TransitionBuffer buffer = new TransitionBuffer();
            rows.read(buffer, faults);
            builder.expect(buffer.choiceCount(), buffer.size());
            buffer.replay(sink);
        } else {
            table.whenSized(count -> builder.expect(0, count));
            rows.read(sink, faults);
        }
        join.ifPresent(joined -> joined.checkAllUsed(faults));
        return rows.finish(builder, options.exits(), costs || options.costs());
    }
}
