package dev.howard.bridge;

import dev.howard.io.text.Wording;
import dev.howard.model.Form;
import dev.howard.model.Mdp;
import dev.howard.store.BranchBuffer;
import dev.howard.store.GivenRows;
import dev.howard.store.GivenRows.Row;
import dev.howard.store.TransitionSink;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * The outcomes of a {@link FlatModel} that has steps or is not plain: its {@code form}, and by outcome the arrays {@code given:state},
 * and so on for each part of a {@link Row}.
 */
final class FlatRows {
    private FlatRows() {}

    static Map<String, Object> flatten(Mdp<String, String> mdp) {
        List<Row> rows = new ArrayList<>();
        IntStream.range(0, mdp.states().size()).forEach(state -> GivenRows.forEach(mdp, state, rows::add));
        return Map.of(
                "form", Wording.name(mdp.form()),
                "given:step", rows.stream().mapToInt(Row::step).toArray(),
                "given:state", rows.stream().mapToInt(Row::state).toArray(),
                "given:action", rows.stream().mapToInt(Row::action).toArray(),
                "given:next", rows.stream().mapToInt(Row::next).toArray(),
                "given:terminal",
                        rows.stream().mapToInt(row -> row.terminal() ? 1 : 0).toArray(),
                "given:weight", rows.stream().mapToDouble(Row::weight).toArray(),
                "given:detail", rows.stream().mapToDouble(Row::detail).toArray(),
                "given:reward", rows.stream().mapToDouble(Row::reward).toArray());
    }

    static BranchBuffer buffer(Request flat) {
        BranchBuffer buffer = new BranchBuffer(flat.constant("form", Form.class));
        int[] step = flat.ints("given:step");
        int[] state = flat.ints("given:state");
        int[] action = flat.ints("given:action");
        int[] next = flat.ints("given:next");
        int[] terminal = flat.ints("given:terminal");
        double[] weight = flat.doubles("given:weight");
        double[] detail = flat.doubles("given:detail");
        double[] reward = flat.doubles("given:reward");
        for (int k = 0; k < step.length; k++) {
            buffer.at(step[k], detail[k])
                    .add(state[k], action[k], next[k], weight[k], reward[k], terminal[k] != 0, TransitionSink.EXACT, 0);
        }
        return buffer;
    }
}
