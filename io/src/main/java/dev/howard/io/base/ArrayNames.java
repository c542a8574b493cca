package dev.howard.io.base;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/** What the files that hold named arrays, NumPy's and MATLAB's, have in common. */
public final class ArrayNames {
    /** As MDPtoolbox, QuantEcon and reinforcement learning call it. The first counts: beside beta, gamma is something else. */
    public static final List<String> DISCOUNT = List.of("discount", "beta", "gamma");

    private static final int MAX_NAMES_SHOWN = 20;

    private ArrayNames() {}

    /** The name under which a file has its discount, if it has one. */
    public static Optional<String> discount(Collection<String> names) {
        return DISCOUNT.stream().filter(names::contains).findFirst();
    }

    /** What a user should know of the arrays that were read, and of the rest. */
    public static List<String> notes(Collection<String> names, Collection<String> read) {
        List<String> notes = new ArrayList<>();
        if (read.contains("gamma")) {
            notes.add("gamma was read as the file's discount");
        }
        List<String> rest = names.stream().filter(name -> !read.contains(name)).toList();
        if (!rest.isEmpty()) {
            notes.add("arrays not read: " + some(rest));
        }
        return notes;
    }

    /** The first few names, for a message. */
    public static String some(Collection<String> names) {
        return names.stream()
                .limit(MAX_NAMES_SHOWN)
                .collect(Collectors.joining(", ", "", names.size() > MAX_NAMES_SHOWN ? ", ..." : ""));
    }
}
