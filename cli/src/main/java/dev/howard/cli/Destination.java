package dev.howard.cli;

import dev.howard.model.ModelException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Checks a file that is to be written, before the work is done. */
final class Destination {
    private Destination() {}

    /** Refuses a file that is one of the inputs, under whatever name, or that cannot be made. */
    static Path of(String output, Stream<@Nullable String> inputs) throws IOException {
        Path file = Path.of(output);
        if (Files.isDirectory(file) || !Files.isDirectory(file.toAbsolutePath().resolveSibling("."))) {
            throw new ModelException("cannot write " + file + ": it is a folder, or its folder does not exist");
        }
        for (Path input : inputs.filter(Objects::nonNull).map(Path::of).toList()) {
            if (Files.exists(file) && Files.exists(input) && Files.isSameFile(file, input)) {
                throw new ModelException("will not write over the input " + input + "; choose another name");
            }
        }
        return file;
    }
}
