package dev.howard.store;

import java.util.BitSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds states by the way they are written. */
public final class NameLookup {
    /** Edit distance is quadratic, so longer names are compared by their beginnings. */
    private static final int MAX_CHARS_COMPARED = 40;

    /** The search for a like name looks at so many. */
    static final int MAX_NAMES_SEARCHED = 200_000;

    private NameLookup() {}

    /** The numbers of the states that carry a label or, failing that, of the one that is written so; or else null. */
    public static @Nullable BitSet select(String name, Map<String, BitSet> labels, List<?> states) {
        if (labels.containsKey(name)) {
            return (BitSet) labels.get(name).clone();
        }
        int index = find(states, name);
        if (index < 0) {
            return null;
        }
        BitSet one = new BitSet();
        one.set(index);
        return one;
    }

    /** The place of the item that is written so, or -1. */
    private static int find(List<?> items, String name) {
        if (!items.isEmpty() && items.getFirst() instanceof String && items.contains(name)) {
            return items.indexOf(name);
        }
        return IntStream.range(0, items.size())
                .filter(index -> items.get(index).toString().equals(name))
                .findFirst()
                .orElse(-1);
    }

    /** For the end of a message: the item that may have been meant, or nothing. */
    public static String hint(String name, List<?> items) {
        return nearest(name, items.stream().limit(MAX_NAMES_SEARCHED).map(Object::toString))
                .map(near -> " (did you mean '" + near + "'?)")
                .orElse("");
    }

    /**
     * The name that a given one is most likely a slip for: the same number in another spelling, or else one that differs
     * in at most a third of its characters, whatever the case. One number is never a slip for another.
     */
    static Optional<String> nearest(String name, Stream<String> names) {
        record Candidate(String name, int edits) {}
        boolean numeric = isNumber(name);
        String folded = fold(name);
        return names.map(other -> new Candidate(
                        other,
                        !numeric || !isNumber(other)
                                ? edits(folded, fold(other))
                                : Double.parseDouble(name) == Double.parseDouble(other) ? 0 : MAX_CHARS_COMPARED))
                .filter(other ->
                        3 * other.edits <= Math.min(MAX_CHARS_COMPARED, Math.max(name.length(), other.name.length())))
                .reduce((best, other) -> other.edits < best.edits ? other : best)
                .map(Candidate::name);
    }

    static boolean isNumber(String name) {
        return Decimal.PATTERN.matcher(name).matches();
    }

    /** A class of its own, so that a run that has no use for the pattern does not compile it. */
    private static final class Decimal {
        static final Pattern PATTERN = Pattern.compile("[-+]?\\d+(\\.\\d*)?([eE][-+]?\\d+)?");
    }

    private static String fold(String name) {
        return name.substring(0, Math.min(name.length(), MAX_CHARS_COMPARED)).toLowerCase(Locale.ROOT);
    }

    /** The fewest insertions, deletions, replacements and swaps of neighbours: the optimal string alignment distance. */
    private static int edits(String from, String to) {
        int[][] cost = new int[from.length() + 1][to.length() + 1];
        for (int i = 0; i <= from.length(); i++) {
            for (int j = 0; j <= to.length(); j++) {
                if (i == 0 || j == 0) {
                    cost[i][j] = i + j;
                    continue;
                }
                int replace = cost[i - 1][j - 1] + (from.charAt(i - 1) == to.charAt(j - 1) ? 0 : 1);
                cost[i][j] = Math.min(replace, 1 + Math.min(cost[i - 1][j], cost[i][j - 1]));
                if (i > 1
                        && j > 1
                        && from.charAt(i - 1) == to.charAt(j - 2)
                        && from.charAt(i - 2) == to.charAt(j - 1)) {
                    cost[i][j] = Math.min(cost[i][j], cost[i - 2][j - 2] + 1);
                }
            }
        }
        return cost[from.length()][to.length()];
    }
}
