package dev.howard.io.checker;

import dev.howard.io.base.Input;
import dev.howard.io.base.Lines;
import dev.howard.io.base.Output;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The files beside a {@code .tra} file that have its base name. Each may be packed. */
record CompanionFiles(Path file, Charset encoding) {
    private static final Pattern STRUCTURE = Pattern.compile("# Reward structure:? *\"(.*)\"");

    /** A reward structure's name, which may be empty, and its files. */
    record RewardFiles(String name, Optional<Path> byState, Optional<Path> byTransition) {}

    private String base() {
        return String.valueOf(file.getFileName()).replaceFirst("(?i)\\.tra(\\.gz|\\.xz)?$", "");
    }

    /** The path with another ending, whether or not there is such a file. */
    Path named(String ending) {
        return file.resolveSibling(base() + ending);
    }

    Optional<Path> find(String ending) {
        return Stream.of("", ".gz", ".xz")
                .map(packing -> named(ending + packing))
                .filter(Files::exists)
                .findFirst();
    }

    /** Reads a file, if there is one, and names it in any fault. */
    void read(Optional<Path> path, Output.Writing<Lines> reading) {
        path.ifPresent(found -> Input.from(found, () -> {
            try (Lines lines = new Lines(found, encoding)) {
                reading.to(lines);
                return found;
            }
        }));
    }

    /** As PRISM names them: {@code .srew} and {@code .trew}, after a number from 1 if there are several. */
    List<RewardFiles> numberedRewards() {
        List<RewardFiles> structures = new ArrayList<>();
        boolean more = true;
        for (int k = 0; k <= 1 || more; k++) {
            String number = k == 0 ? "" : Integer.toString(k);
            Optional<Path> byState = find(number + ".srew");
            Optional<Path> byTransition = find(number + ".trew");
            // Numbered files beside numbered transitions belong to another model.
            more = (byState.isPresent() || byTransition.isPresent())
                    && (k == 0 || find(number + ".tra").isEmpty());
            if (more) {
                read(byState.or(() -> byTransition), lines -> {
                    Matcher name = STRUCTURE.matcher(lines.next() ? lines.rest() : "");
                    structures.add(new RewardFiles(name.matches() ? name.group(1) : "", byState, byTransition));
                });
            }
        }
        return structures;
    }

    /** As Storm's examples name them: {@code .NAME.state.rew} and {@code .NAME.trans.rew}, where all but .rew is optional. */
    List<RewardFiles> namedRewards() throws IOException {
        Pattern pattern = Pattern.compile(
                Pattern.quote(base()) + "(?:\\.(.+?))??(?:\\.(?:state|trans|tra))?\\.rew(?:\\.gz|\\.xz)?");
        Map<String, Path> byState = new TreeMap<>();
        Map<String, Path> byTransition = new TreeMap<>();
        try (Stream<Path> files = Files.list(file.toAbsolutePath().resolveSibling("."))) {
            for (Path other : files.map(found -> file.resolveSibling(String.valueOf(found.getFileName())))
                    .toList()) {
                Matcher matcher = pattern.matcher(String.valueOf(other.getFileName()));
                String name = matcher.matches() ? Objects.toString(matcher.group(1), "") : null;
                if (name != null && (name.isEmpty() || find("." + name + ".tra").isEmpty())) {
                    read(Optional.of(other), lines -> {
                        boolean twoFields = skipHint(lines) && lines.rest().split("\\s+").length == 2;
                        (twoFields ? byState : byTransition).put(name, other);
                    });
                }
            }
        }
        return Stream.concat(byState.keySet().stream(), byTransition.keySet().stream())
                .distinct()
                .sorted()
                .map(name -> new RewardFiles(
                        name, Optional.ofNullable(byState.get(name)), Optional.ofNullable(byTransition.get(name))))
                .toList();
    }

    /** Moves to the first line of numbers in one of Storm's files, which may begin with a word. */
    static boolean skipHint(Lines lines) throws IOException {
        return lines.next("#") && (Character.isDigit(lines.peek()) || lines.next("#"));
    }
}
