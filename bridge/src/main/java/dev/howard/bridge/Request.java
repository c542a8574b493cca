package dev.howard.bridge;

import static dev.howard.model.ModelException.require;

import dev.howard.io.base.Binary;
import dev.howard.io.data.Answer;
import dev.howard.io.data.Model;
import dev.howard.io.npz.NamedArrays.Array;
import dev.howard.io.text.Wording;
import dev.howard.model.Mdp;
import dev.howard.model.ModelException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.foreign.MemorySegment;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The arguments of an operation, by the names of Python's keywords. One of the wrong type is refused in the user's terms.
 * An array is lent as its address, its NumPy type and its shape, and lies in C order.
 */
record Request(Map<?, ?> arguments, Job job) {
    boolean has(String name) {
        return arguments.get(name) != null;
    }

    boolean isText(String name) {
        return arguments.get(name) instanceof String;
    }

    String text(String name) {
        return typed(name, String.class, "text");
    }

    @Nullable
    String textOrNull(String name) {
        return has(name) ? text(name) : null;
    }

    Path path(String name) {
        return Path.of(text(name));
    }

    /** False if it is not given. */
    boolean flag(String name) {
        return has(name) && typed(name, Boolean.class, "True or False");
    }

    double number(String name) {
        return typed(name, Number.class, "a number").doubleValue();
    }

    long whole(String name) {
        Number number = typed(name, Number.class, "a whole number");
        if (!(number.doubleValue() == Math.rint(number.doubleValue()) && Math.abs(number.doubleValue()) <= 0x1p63)) {
            throw new ModelException(name + " must be a whole number below 2^63, not " + number);
        }
        return number.longValue();
    }

    int count(String name) {
        long number = whole(name);
        require(number == (int) number, name + " must be below 2^31");
        return (int) number;
    }

    <E extends Enum<E>> E constant(String name, Class<E> type) {
        String given = text(name);
        for (E constant : type.getEnumConstants()) {
            if (Wording.name(constant).equalsIgnoreCase(given.replace('-', '_'))) {
                return constant;
            }
        }
        String all = Arrays.stream(type.getEnumConstants()).map(Wording::name).collect(Collectors.joining(", "));
        throw new ModelException(name + " is one of " + all + ", not '" + given + "'");
    }

    /** Empty if it is not given. */
    List<?> list(String name) {
        return has(name) ? typed(name, List.class, "a list") : List.of();
    }

    List<String> texts(String name) {
        return list(name).stream().map(String.class::cast).toList();
    }

    /** The arguments in a list of objects. */
    List<Request> parts(String name) {
        return list(name).stream()
                .map(part -> new Request((Map<?, ?>) part, job))
                .toList();
    }

    Request part(String name) {
        return new Request(typed(name, Map.class, "a mapping"), job);
    }

    <T> T kept(String name, Class<T> type) {
        return type.cast(Job.kept(whole(name)));
    }

    Model model() {
        return kept("model", Model.class);
    }

    Answer answer() {
        return kept("solution", Answer.class);
    }

    /** Opens an array where it lies. */
    Array array(String name) {
        Request lent = part(name);
        String type = lent.text("type");
        List<Long> shape = new ArrayList<>();
        long size = 1;
        for (Object length : lent.list("shape")) {
            shape.add(((Number) length).longValue());
            size *= shape.getLast();
        }
        int width = type.charAt(2) - '0';
        MemorySegment memory = MemorySegment.ofAddress(
                        ((Number) Objects.requireNonNull(lent.arguments.get("address"))).longValue())
                .reinterpret(size * width, job.lent, /* cleanup= */ null);
        return new Array(name, shape, size, new Binary(memory, Binary.Kind.of(type), width));
    }

    /** A copy of an array, unless it is Java's own. */
    double[] doubles(String name) {
        if (arguments.get(name) instanceof double[] own) {
            return own;
        }
        Array array = array(name);
        double[] copy = new double[length(array)];
        try {
            array.values().doubles(copy, copy.length);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return copy;
    }

    /** The same, with a negative number for what is no {@code int}. */
    int[] ints(String name) {
        if (arguments.get(name) instanceof int[] own) {
            return own;
        }
        Array array = array(name);
        int[] copy = new int[length(array)];
        try {
            array.values().indices(copy, copy.length);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return copy;
    }

    /** The states whose numbers an array lists. */
    List<String> states(String name, Mdp<String, ?> mdp) {
        return Arrays.stream(ints(name)).mapToObj(mdp.states()::get).toList();
    }

    private static int length(Array array) {
        require(array.size() < Integer.MAX_VALUE, array.name() + " must have fewer than 2^31 entries");
        return (int) array.size();
    }

    private <T> T typed(String name, Class<T> type, String wanted) {
        Object given = arguments.get(name);
        if (!type.isInstance(given)) {
            throw new ModelException(
                    name + " must be " + wanted + (given instanceof Map ? "" : ", not '" + given + "'"));
        }
        return type.cast(Objects.requireNonNull(given));
    }
}
