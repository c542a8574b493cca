package dev.howard.io.table;

import dev.howard.model.ModelException;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Finds what the columns of a table mean. */
final class Header {
    private final List<String> titles;
    private final List<String> keys;

    /** Whether all titles stand in quotes, as all text then does: a bare NA is no name. */
    final boolean quoted;

    Header(List<String> titles) {
        this(titles, false);
    }

    Header(List<String> titles, boolean quoted) {
        this.quoted = quoted;
        this.titles = titles;
        this.keys = titles.stream().map(Header::key).toList();
    }

    /** Drops case, punctuation and a unit in brackets. */
    private static String key(String title) {
        StringBuilder key = new StringBuilder();
        for (int k = 0; k < title.length() && (k == 0 || "([".indexOf(title.charAt(k)) < 0); k++) {
            if (Character.isLetterOrDigit(title.charAt(k)) || title.charAt(k) == '\'') {
                key.append(Character.toLowerCase(title.charAt(k)));
            }
        }
        return key.toString();
    }

    /** What a column without a title is called. */
    static String untitled(int column) {
        return "column " + (column + 1) + " (no title)";
    }

    /** What R's row names are called. */
    static final String ROW_NAMES = "row names";

    boolean isUntitled(int column) {
        return List.of("", untitled(column), ROW_NAMES).contains(titles.get(column));
    }

    List<String> titles() {
        return titles;
    }

    boolean has(Column column) {
        return places(column).length > 0
                || (column == Column.PROBABILITY
                        && (has(Column.RATE) || has(Column.PROBABILITY_LOW) || has(Column.PROBABILITY_HIGH)))
                || (column == Column.STATE && !variables().isEmpty())
                || (column == Column.NEXT_STATE
                        && !variables().isEmpty()
                        && !partsAfter("next").isEmpty());
    }

    /** The places of the titles that have the best of a column's names. */
    int[] places(Column column) {
        for (List<String> names : column.names) {
            if (!Collections.disjoint(names, keys)) {
                return IntStream.range(0, keys.size())
                        .filter(k -> names.contains(keys.get(k)))
                        .toArray();
            }
        }
        return new int[0];
    }

    /** The places of titles such as {@code patient_id} or {@code MachineID}. */
    int[] identifiers() {
        return IntStream.range(0, titles.size())
                .filter(k -> titles.get(k).matches(".*([ _.-](?i:id)|\\p{Ll}I[dD])|(?i:id)[ _.-].*"))
                .toArray();
    }

    /** The column of probabilities, if its title says that they are in percent; or -1. */
    int percentColumn() {
        int[] found = places(Column.PROBABILITY);
        return found.length == 1 && saysPercent(found[0]) ? found[0] : -1;
    }

    /** Whether percent is a title's unit, as in "chance (%)" but not in "chance after a 5% shock". */
    boolean saysPercent(int column) {
        String title = titles.get(column).toLowerCase(Locale.ROOT);
        return (title.contains("%") || title.contains("percent") || title.contains("pct"))
                && Pattern.compile("(?<![\\d])(?<!\\d )(%|percent(?!ile)|pct)")
                        .matcher(title)
                        .find();
    }

    /** Whether a title ends so, but for case, punctuation and a unit. */
    boolean endsWith(int column, String ending) {
        return keys.get(column).endsWith(ending);
    }

    /** A note on the columns that are not among these, if there are any. */
    List<String> unread(BitSet read) {
        List<String> rest = IntStream.range(0, titles.size())
                .filter(k -> !read.get(k) && !titles.get(k).isEmpty())
                .mapToObj(titles::get)
                .toList();
        return rest.isEmpty() ? List.of() : List.of("columns not read: " + String.join(", ", rest));
    }

    /** The place of a title, or else of the only one that differs from it in case, punctuation or unit; or -1. */
    int find(String title) {
        String key = key(title);
        return titles.contains(title) || key.isEmpty() || keys.indexOf(key) != keys.lastIndexOf(key)
                ? titles.indexOf(title)
                : keys.indexOf(key);
    }

    /** The place of a column, or -1. */
    int find(Column column) {
        int[] found = places(column);
        if (found.length > 1) {
            throw new ModelException("the columns '" + titles.get(found[0]) + "' and '" + titles.get(found[1])
                    + "' could both be the " + column.title() + "; rename one");
        }
        return found.length == 0 ? -1 : found[0];
    }

    /** The names of the parts of a state, from columns such as {@code state_stock}; none if it has a column of its own. */
    List<String> variables() {
        return !Collections.disjoint(Column.STATE.names.get(1), keys)
                ? List.of()
                : List.copyOf(partsAfter("state").keySet());
    }

    /** The columns that hold a state, or a next state. */
    int[] parts(Column column) {
        List<String> variables = variables();
        if (variables.isEmpty()) {
            return new int[] {find(column)};
        }
        Map<String, Integer> places = new HashMap<>();
        (column == Column.STATE ? partsAfter("state") : partsAfter("next(?:[ _.-]state)?"))
                .forEach((name, place) -> places.put(key(name), place));
        return variables.stream()
                .mapToInt(name -> {
                    Integer place = places.get(key(name));
                    if (place == null) {
                        throw new ModelException(
                                "the column state_" + name + " needs a column next_" + name + " beside it");
                    }
                    return place;
                })
                .toArray();
    }

    private Map<String, Integer> partsAfter(String prefix) {
        Pattern pattern = Pattern.compile(prefix + "[ _.-](.+)", Pattern.CASE_INSENSITIVE);
        Map<String, Integer> parts = new LinkedHashMap<>();
        for (int k = 0; k < titles.size(); k++) {
            Matcher matcher = pattern.matcher(titles.get(k));
            if (matcher.matches()
                    && !Column.NEXT_STATE.names.get(1).contains(keys.get(k))
                    && parts.put(matcher.group(1), k) != null) {
                throw new ModelException("there are two columns '" + titles.get(k) + "'; rename one");
            }
        }
        return parts;
    }
}
