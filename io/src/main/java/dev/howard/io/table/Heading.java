package dev.howard.io.table;

import dev.howard.model.ModelException;
import dev.howard.store.IndexedMdp;
import java.io.IOException;
import java.io.Serializable;
import java.io.StringReader;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;

/**
 * What the top of a table of transitions says about the rest, which others may then read in {@linkplain Excerpt excerpts}.
 *
 * @param titles of its columns
 * @param separator of its cells; empty if it is not text
 * @param quoted whether the titles stand in quotes
 * @param line where the titles stand; 0 if it is not text
 */
public record Heading(List<String> titles, String separator, boolean quoted, int line) implements Serializable {
    /**
     * From the first lines of delimited text.
     *
     * @throws ModelException if a column is missing
     */
    public static Heading ofText(String start) throws IOException {
        HeaderSearch search = new HeaderSearch(TableReader.NEEDED);
        for (String separator : Table.SEPARATORS) {
            Optional<HeaderSearch.HeaderMatch> found =
                    search.in(new CsvRows(new StringReader(start), separator.charAt(0), true));
            if (found.isPresent()) {
                return new Heading(
                        found.get().header().titles(),
                        separator,
                        found.get().header().quoted,
                        found.get().line());
            }
        }
        throw search.failure();
    }

    /**
     * From the names of columns.
     *
     * @throws ModelException if a column is missing
     */
    public static Heading ofColumns(List<String> titles) throws IOException {
        HeaderSearch search = new HeaderSearch(TableReader.NEEDED);
        if (search.in(new ObjectRows(List.<Object[]>of(titles.toArray()))).isEmpty()) {
            throw search.failure();
        }
        return new Heading(List.copyOf(titles), "", false, 0);
    }

    Header header() {
        Header header = new Header(titles, quoted);
        ModelException.require(FormColumns.of(header).isPlain(), IndexedMdp.NOT_IN_BLOCKS);
        return header;
    }

    /** The places of the columns that are read. */
    public BitSet read() {
        return ColumnRoles.ofModel(header(), true).all();
    }

    /** What a user should know of the columns. */
    public List<String> notes() {
        return ColumnRoles.ofModel(header(), true).notes(header());
    }

    /** What messages call a row. */
    public String unit() {
        return separator.isEmpty() ? "row" : "line";
    }

    /** Whether the table has costs in place of rewards. */
    public boolean costs() {
        return ColumnRoles.Payoff.of(header(), true).costs();
    }

    /** The names of the parts of a state, if it has several columns. */
    public List<String> variables() {
        return header().variables();
    }
}
