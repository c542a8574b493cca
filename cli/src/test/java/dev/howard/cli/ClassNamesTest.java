package dev.howard.cli;

import static java.util.stream.Collectors.groupingBy;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Reads the names of the source files, so that modules which are not on this one's class path count too. */
final class ClassNamesTest {
    @Test
    void noTopLevelNameIsUsedTwice() throws IOException {
        List<Path> sources = mainSources();
        assertThat(sources).map(Path::getFileName).contains(Path.of("Mdp.java"), Path.of("SparkSolver.java"));
        assertThat(sources.stream().collect(groupingBy(Path::getFileName)).values())
                .filteredOn(namesakes -> namesakes.size() > 1)
                .isEmpty();
    }

    private static List<Path> mainSources() throws IOException {
        List<Path> sources = new ArrayList<>();
        try (Stream<Path> modules = Files.list(Path.of(".."))) {
            for (Path root : modules.map(module -> module.resolve("src/main/java"))
                    .filter(Files::isDirectory)
                    .toList()) {
                try (Stream<Path> files = Files.walk(root)) {
                    files.filter(file -> file.getFileName().toString().matches("\\w+\\.java"))
                            .forEach(sources::add);
                }
            }
        }
        return sources;
    }
}
