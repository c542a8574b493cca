package dev.howard.io;

import dev.howard.io.base.Input;
import dev.howard.io.data.Model;
import dev.howard.io.data.ReadOptions;
import dev.howard.io.npz.NpzReader;
import dev.howard.io.table.TableReader;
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
        return Input.from(file, () -> switch (Input.extension(file)) {
            case "npz" -> NpzReader.read(file, options);
            default -> TableReader.read(file, options);
        });
    }
}
