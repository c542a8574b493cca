package dev.howard.io.table;

import dev.howard.io.base.TextIndex;
import dev.howard.model.Faults;
import dev.howard.store.IndexedList;
import dev.howard.store.TransitionSink;
import java.io.IOException;
import java.io.StringReader;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Some rows of a table of transitions, read by the rules of a whole one. It numbers states and actions by itself. */
public final class Excerpt {
    private final Table table;
    private final TransitionRows rows;
    private final long before;

    private Excerpt(Heading heading, Spelling spelling, RowSource source, long before) throws IOException {
        this.table = Table.excerpt(heading, source, before);
        this.rows = new TransitionRows(table, ColumnRoles.ofModel(table.header, true), spelling);
        this.before = before;
    }

    /** Whole lines of text, with so many lines before them. Those down to the heading's are skipped. */
    public static Excerpt ofText(Heading heading, Spelling spelling, String text, long before) throws IOException {
        return new Excerpt(
                heading,
                spelling,
                new CsvRows(new StringReader(text), heading.separator().charAt(0), true),
                before);
    }

    /** Rows of cells, with so many rows before them. */
    public static Excerpt ofRows(Heading heading, Spelling spelling, List<@Nullable Object[]> rows, long before)
            throws IOException {
        return new Excerpt(heading, spelling, new ObjectRows(rows), before);
    }

    /**
     * Passes on its transitions. Call it once.
     *
     * @throws dev.howard.model.ModelException if a cell cannot be read
     * @throws Spelling.Changed if these rows show that the whole table has another spelling
     */
    public void read(TransitionSink sink) throws IOException {
        try (table) {
            rows.read(sink, new Faults());
        } catch (CsvRows.Malformed e) {
            throw e.after(before);
        }
    }

    /** By number, the states that were read, spelt as every other excerpt spells them. */
    public List<String> states() {
        return new IndexedList<>(
                rows.states::size,
                state -> TextIndex.composed(rows.states.get(state)),
                name -> name instanceof String text ? rows.states.find(text) : -1);
    }

    /** By number, the actions that were read. */
    public List<String> actions() {
        return rows.actions.list();
    }

    /** Whether a row with an empty action marks a state as terminal. */
    public boolean isTerminal(int state) {
        return rows.terminalStates.get(state);
    }

    /** Where a state first appears. */
    public int firstLine(int state) {
        return rows.firstLine(state);
    }
}
