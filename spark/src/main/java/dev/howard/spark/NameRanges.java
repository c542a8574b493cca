package dev.howard.spark;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * Says which partition owns a state, from its name alone. Names are in natural order, with {@code (2,9)} before {@code
 * (10,0)}, so that neighbours in a model tend to be in one partition.
 *
 * @param firsts the first name of each partition but the first
 */
record NameRanges(List<String> firsts) implements Serializable {
    /** Ranges of about equal weight, each with at least one name of the sample. */
    static NameRanges of(Map<String, Double> sample, int partitions) {
        Map<String, Double> sorted = new TreeMap<>(NameRanges::compare);
        sorted.putAll(sample);
        double each = sample.values().stream().mapToDouble(Double::doubleValue).sum() / partitions;
        List<String> firsts = new ArrayList<>();
        double before = 0;
        for (Map.Entry<String, Double> name : sorted.entrySet()) {
            if (before > 0
                    && firsts.size() + 1 < partitions
                    && before + name.getValue() / 2 >= each * (firsts.size() + 1)) {
                firsts.add(name.getKey());
            }
            before += name.getValue();
        }
        return new NameRanges(firsts);
    }

    int count() {
        return firsts.size() + 1;
    }

    int owner(String name) {
        int found = Collections.binarySearch(firsts, name, NameRanges::compare);
        return found >= 0 ? found + 1 : -found - 1;
    }

    /** A longer run of digits comes after a shorter one in the same place. Otherwise characters decide. */
    static int compare(String one, String other) {
        int at = 0;
        while (at < one.length() && at < other.length() && one.charAt(at) == other.charAt(at)) {
            at++;
        }
        int these = digits(one, at);
        int those = digits(other, at);
        boolean inNumbers = (these > 0 && those > 0) || (at > 0 && digits(one, at - 1) > 0);
        return inNumbers && these != those ? these - those : one.compareTo(other);
    }

    private static int digits(String name, int from) {
        int end = from;
        while (end < name.length() && name.charAt(end) >= '0' && name.charAt(end) <= '9') {
            end++;
        }
        return end - from;
    }
}
