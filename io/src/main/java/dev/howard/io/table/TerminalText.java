package dev.howard.io.table;

import dev.howard.io.data.Answer;
import dev.howard.io.data.Findings;
import dev.howard.io.data.Sheet;
import dev.howard.io.data.Summary;
import dev.howard.io.table.Layout.Axis;
import dev.howard.io.text.Wording;
import dev.howard.solve.Solution;
import java.io.IOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Text that fits a terminal: the facts, a map if there is one, and the first rows. */
public final class TerminalText {
    /** A table of up to so many rows is shown whole. */
    private static final int MAX_ROWS_SHOWN_WHOLE = 60;

    private static final int FIRST_ROWS_SHOWN = 20;
    private static final int MAX_MAP_WIDTH = 160;

    private TerminalText() {}

    public static void write(Answer answer, Writer out) throws IOException {
        Map<String, String> facts = Summary.of(answer);
        PolicyRule.of(answer)
                .ifPresent(rule ->
                        facts.put(answer.solution().objective().horizon().isPresent() ? "first move" : "policy", rule));
        facts(facts, answer.notes(), out);
        int states = answer.solution().entries().size();
        boolean all = answer.shown().isEmpty();
        if (all && answer.variables().names().size() == 2 && states <= MAX_ROWS_SHOWN_WHOLE * MAX_ROWS_SHOWN_WHOLE) {
            grid(answer, out);
        }
        boolean cut = all && states > MAX_ROWS_SHOWN_WHOLE;
        out.write('\n');
        List<String> shown =
                all ? Layout.inOrder(answer.solution().mdp().states(), answer.variables()) : answer.shown();
        TextTable.write(
                answer.showing(cut ? shown.subList(0, FIRST_ROWS_SHOWN) : shown).sheet(), out);
        if (cut) {
            more(states - FIRST_ROWS_SHOWN, "more state", out);
        }
    }

    public static void write(Findings findings, Writer out) throws IOException {
        facts(findings.facts(), findings.notes(), out);
        for (Map.Entry<String, Sheet> table : findings.tables().entrySet()) {
            Sheet sheet = table.getValue();
            List<List<@Nullable Object>> rows = new ArrayList<>();
            long[] count = {0};
            sheet.rows().forEach(row -> {
                if (count[0]++ < MAX_ROWS_SHOWN_WHOLE) {
                    rows.add(row);
                }
            });
            boolean cut = count[0] > MAX_ROWS_SHOWN_WHOLE;
            if (rows.isEmpty()) {
                out.write("\n" + table.getKey() + ": none\n");
            } else {
                table(
                        table.getKey(),
                        new Sheet(
                                sheet.columns(),
                                sheet.types(),
                                (cut ? rows.subList(0, FIRST_ROWS_SHOWN) : rows)::forEach),
                        out);
            }
            if (cut) {
                more(count[0] - FIRST_ROWS_SHOWN, "more row", out);
            }
        }
    }

    /** In the same style, with all rows. */
    public static void writeWhole(Findings findings, Writer out) throws IOException {
        facts(findings.facts(), findings.notes(), out);
        for (Map.Entry<String, Sheet> table : findings.tables().entrySet()) {
            table(table.getKey(), table.getValue(), out);
        }
    }

    private static void table(String name, Sheet sheet, Writer out) throws IOException {
        out.write("\n" + name + ":\n");
        TextTable.write(sheet, out);
    }

    private static void facts(Map<String, ?> facts, List<String> notes, Writer out) throws IOException {
        int width = facts.keySet().stream().mapToInt(String::length).max().orElse(0) + 2;
        for (Map.Entry<String, ?> fact : facts.entrySet()) {
            String name = fact.getKey();
            out.write(name + " ".repeat(width - name.length()) + TextTable.cell(fact.getValue(), name) + "\n");
        }
        for (String note : notes) {
            out.write("note" + " ".repeat(Math.max(2, width - "note".length())) + TextTable.printable(note) + "\n");
        }
    }

    private static void more(long count, String noun, Writer out) throws IOException {
        out.write("... and " + Wording.count(count, noun) + ": see all with --format table or -o FILE.csv\n");
    }

    /** Nothing, unless both variables are numbers and the map fits. A dot is a terminal state. */
    private static void grid(Answer answer, Writer out) throws IOException {
        List<Axis> axes = Layout.axes(answer.solution().mdp().states(), answer.variables());
        Axis across = axes.get(0);
        Axis up = axes.get(1);
        if (axes.size() > 2
                || !axes.stream()
                        .allMatch(axis ->
                                axis.levels().size() <= MAX_ROWS_SHOWN_WHOLE && Layout.areNumbers(axis.levels()))) {
            return;
        }
        int height = up.levels().size();
        String[][] cells = new String[height + 1][across.levels().size() + 1];
        Arrays.stream(cells).forEach(line -> Arrays.fill(line, ""));
        answer.states().forEach(state -> {
            Solution.Entry<String, String> entry = answer.solution().entries().get(state);
            String action = entry.action();
            String[] line = cells[up.runsDown() ? 1 + up.level(state) : height - up.level(state)];
            line[1 + across.level(state)] = action != null
                    ? TextTable.printable(Layout.symbol(action))
                    : answer.solution().shares(entry.state()).isEmpty() ? "·" : "∗";
            line[0] = up.levels().get(up.level(state));
            cells[0][1 + across.level(state)] = across.levels().get(across.level(state));
        });
        int width = 1
                + Arrays.stream(cells)
                        .flatMap(Arrays::stream)
                        .mapToInt(String::length)
                        .max()
                        .orElse(0);
        if (width * cells[0].length > MAX_MAP_WIDTH) {
            return;
        }
        out.write("\n" + TextTable.printable("policy, with " + across.name() + " across and " + up.name())
                + (up.runsDown() ? " down" : " up") + (answer.solution().mixes() ? " (∗ is mixed):\n" : ":\n"));
        for (String[] line : cells) {
            StringBuilder text = new StringBuilder();
            for (int k = 0; k < line.length; k++) {
                text.append(" ".repeat(width - line[k].length())).append(line[k]);
                text.append(k > 0 ? "" : line[0].isEmpty() ? "  " : " |");
            }
            out.write(text.toString().stripTrailing() + "\n");
        }
    }
}
