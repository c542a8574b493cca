package dev.howard.io.npz;

import dev.howard.io.base.Binary;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.OptionalInt;

/** NumPy's arrays by name, in a file or in memory. */
public interface NamedArrays {
    /** An open array, whose values come in C order. */
    record Array(String name, List<Long> shape, long size, Binary values) {
        boolean has(long... lengths) {
            return shape.equals(Arrays.stream(lengths).boxed().toList());
        }

        String describe() {
            return name + " has the shape " + shape;
        }
    }

    boolean has(String name);

    List<String> names();

    /** Opens an array of numbers at its start. */
    Array open(String name) throws IOException;

    /** How many columns the matrix of {@code indptr}, {@code indices} and {@code data} has, if that is known. */
    default OptionalInt sparseColumns() {
        return OptionalInt.empty();
    }
}
