package dev.howard.io;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;

/** Gives each test a folder of its own, and writes files there. */
abstract class InTempFolder {
    @TempDir
    Path folder;

    final Path write(String name, String text) throws IOException {
        return Files.writeString(folder.resolve(name), text);
    }
}
