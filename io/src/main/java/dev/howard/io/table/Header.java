package dev.howard.io.table;

import dev.howard.model.ModelException;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Finds what the columns of a table mean. */
final class Header {
    private final List<String> titles;
    private final List<String> keys;

    Header(List<String> titles) {
        this.titles = titles;
        this.keys = titles.stream().map(Header::key).toList();
    }

    /** Drops case, punctuation and a unit in brackets. A percent sign stays, since it changes what numbers mean. */
    private static String key(String title) {
        StringBuilder key = new StringBuilder();
        for (int k = 0; k < title.length() && (k == 0 || "([".indexOf(title.charAt(k)) < 0); k++) {
            if (Character.isLetterOrDigit(title.charAt(k)) || title.charAt(k) == '\'') {
                key.append(Character.toLowerCase(title.charAt(k)));
            }
        }
        return key.toString();
    }

    List<String> titles() {
        return titles;
    }

    boolean has(Column column) {
        return column.names.stream().anyMatch(keys::contains)
                || (column == Column.STATE && !variables().isEmpty())
                || (column == Column.NEXT_STATE
                        && !variables().isEmpty()
                        && !partsAfter("next").isEmpty());
    }

    /** The place of a column, or -1. Its own name beats its other names. */
    int find(Column column) {
        List<String> names = keys.contains(column.names.get(0)) ? column.names.subList(0, 1) : column.names;
        int[] found = IntStream.range(0, keys.size())
                .filter(k -> names.contains(keys.get(k)))
                .toArray();
        if (found.length > 1) {
            throw new ModelException("the columns '" + titles.get(found[0]) + "' and '" + titles.get(found[1])
                    + "' could both be the " + column.title() + "; rename one");
        }
        return found.length == 0 ? -1 : found[0];
    }

    /** The names of the parts of a state, from columns such as {@code state_stock}; none if it has a column of its own. */
    List<String> variables() {
        return Column.STATE.names.stream().anyMatch(keys::contains)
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
                    && !Column.NEXT_STATE.names.contains(keys.get(k))
                    && parts.put(matcher.group(1), k) != null) {
                throw new ModelException("there are two columns '" + titles.get(k) + "'; rename one");
            }
        }
        return parts;
    }
}
