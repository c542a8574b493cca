package dev.howard.io;

import dev.howard.io.base.Input;
import dev.howard.io.data.Model;
import dev.howard.io.data.ReadOptions;
import dev.howard.io.npz.NpzReader;
import dev.howard.io.table.TableReader;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;

/** Reads and writes models, in the format that a file's name says. */
public final class Models {
    private Models() {}

    /**
     * Reads a model with the default options.
     *
     * @throws ModelException if the file cannot be read, or holds no valid model
     */
    public static Model read(Path file) {
        return read(file, ReadOptions.DEFAULT);
    }

    /**
     * Reads a model. A file whose ending is not known is taken for delimited text.
     *
     * @throws ModelException if the file cannot be read, or holds no valid model
     */
    public static Model read(Path file, ReadOptions options) {
        if (Files.exists(file) && !Files.isRegularFile(file) && !Files.isDirectory(file)) {
            return Input.from(file, () -> {
                try (InputStream pipe = Files.newInputStream(file)) {
                    return read(pipe, options);
                }
            });
        }
        return Input.from(file, () -> dispatch(file, options));
    }

    /**
     * Reads delimited text from a stream, by way of a temporary file.
     *
     * @throws ModelException if it holds no valid model
     */
    public static Model read(InputStream in, ReadOptions options) {
        return Input.spooled(in, file -> dispatch(file, options));
    }

    private static Model dispatch(Path file, ReadOptions options) throws IOException {
        return (switch (Input.extension(file)) {
            case "npz" -> NpzReader.read(file, options);
            default -> TableReader.read(file, options);
        });
    }
}
