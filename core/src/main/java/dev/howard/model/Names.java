package dev.howard.model;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Finds states by the way they are written. */
final class Names {
    /** Edit distance is quadratic, so longer names are compared by their beginnings. */
    private static final int COMPARED = 40;

    private Names() {}

    /** The place of the item that is written so, or -1. */
    static int find(List<?> items, String name) {
        if (!items.isEmpty() && items.get(0) instanceof String && items.contains(name)) {
            return items.indexOf(name);
        }
        return IntStream.range(0, items.size())
                .filter(index -> items.get(index).toString().equals(name))
                .findFirst()
                .orElse(-1);
    }

    /** The name that takes the fewest edits to become the given one, whatever the case. */
    static Optional<String> nearest(String name, Stream<String> names) {
        record Candidate(String name, int edits) {}
        return names.map(other -> new Candidate(other, edits(fold(name), fold(other))))
                .reduce((best, other) -> other.edits < best.edits ? other : best)
                .map(Candidate::name);
    }

    private static String fold(String name) {
        return name.substring(0, Math.min(name.length(), COMPARED)).toLowerCase(Locale.ROOT);
    }

    /** Levenshtein's distance. */
    private static int edits(String from, String to) {
        int[] cost = IntStream.rangeClosed(0, to.length()).toArray();
        for (int i = 0; i < from.length(); i++) {
            int diagonal = cost[0]++;
            for (int j = 0; j < to.length(); j++) {
                int replace = diagonal + (from.charAt(i) == to.charAt(j) ? 0 : 1);
                diagonal = cost[j + 1];
                cost[j + 1] = Math.min(replace, 1 + Math.min(diagonal, cost[j]));
            }
        }
        return cost[to.length()];
    }
}
