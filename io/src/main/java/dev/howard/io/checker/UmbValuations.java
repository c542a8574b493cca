package dev.howard.io.checker;

import dev.howard.io.base.Binary;
import dev.howard.io.base.Numerals;
import dev.howard.io.data.Variables;
import dev.howard.model.ModelException;
import java.io.IOException;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The state variables of a UMB archive. They stay packed, bit by bit from the lowest, until a state's are asked for. */
final class UmbValuations {
    private static final String FOLDER = "valuations/states/";

    /** No variable or padding of a real model is longer. */
    private static final int MAX_BITS = 1 << 16;

    /** A variable, and the bit of a valuation where its value starts. An optional one has a bit before that. */
    private record Field(int place, String type, int start, int size, boolean optional, BigInteger offset) {}

    /** The variables that some of the states have, and the length of their valuations. */
    private record BitLayout(List<Field> fields, int bytes) {}

    private final List<String> names = new ArrayList<>();
    private final List<BitLayout> layouts = new ArrayList<>();
    private final byte[] packed;
    private final byte[] text;
    private final ByteBuffer textEnds;

    /** By state, its layout and where its valuation starts; both empty if all have the first layout. */
    private final int[] layoutOf;

    private final int[] startOf;

    private UmbValuations(UmbArchive archive, List<?> classes, int states) throws IOException {
        classes.forEach(given -> layouts.add(layout(members(given).get("variables"))));
        packed = archive.bytes(FOLDER + "valuations.bin");
        text = archive.bytes(FOLDER + "strings.bin");
        textEnds = ByteBuffer.wrap(archive.bytes(FOLDER + "string-mapping.bin")).order(ByteOrder.LITTLE_ENDIAN);
        Binary classOf = archive.open(FOLDER + "valuation-to-class.bin", Binary.Kind.UNSIGNED, 4, states);
        layoutOf = new int[classOf == null ? 0 : states];
        startOf = new int[layoutOf.length];
        long length = classOf == null ? (long) states * layouts.get(0).bytes : 0;
        for (int state = 0; classOf != null && state < states; state++) {
            long layout = classOf.nextIndex();
            require(layout < layouts.size());
            layoutOf[state] = (int) layout;
            startOf[state] = (int) length;
            length += layouts.get((int) layout).bytes;
        }
        require(length <= packed.length);
    }

    /** From the part of the index that describes the valuations of states. */
    static Variables read(UmbArchive archive, Map<?, ?> description, int states) throws IOException {
        if (!(description.get("classes") instanceof List<?> classes) || classes.isEmpty()) {
            return Variables.NONE;
        }
        UmbValuations valuations = new UmbValuations(archive, classes, states);
        return new Variables(List.copyOf(valuations.names), valuations::of);
    }

    private BitLayout layout(@Nullable Object variables) {
        List<Field> fields = new ArrayList<>();
        int bit = 0;
        for (Object item : variables instanceof List<?> list ? list : List.of()) {
            Map<?, ?> variable = members(item);
            if (variable.containsKey("padding")) {
                bit += bits(variable.get("padding"), 0);
                continue;
            }
            Map<?, ?> type = variable.get("type") instanceof Map<?, ?> nested ? nested : variable;
            String kind = String.valueOf(type.get("type"));
            int size = bits(type.get("size"), kind.equals("bool") ? 1 : kind.equals("rational") ? 128 : 64);
            require(kind.matches("bool|u?int|double|rational|string"));
            String name = String.valueOf(variable.get("name"));
            if (!names.contains(name)) {
                names.add(name);
            }
            boolean optional = Objects.equals(variable.get("is-optional"), true);
            bit += optional ? 1 : 0;
            long offset = variable.get("offset") instanceof Number number ? number.longValue() : 0;
            fields.add(new Field(names.indexOf(name), kind, bit, size, optional, BigInteger.valueOf(offset)));
            bit += size;
        }
        require(bit >= 0);
        return new BitLayout(fields, (bit + 7) / 8);
    }

    /** A variable that a state does not have is blank. */
    private List<String> of(int state) {
        BitLayout layout = layouts.get(layoutOf.length == 0 ? 0 : layoutOf[state]);
        int start = startOf.length == 0 ? state * layout.bytes : startOf[state];
        byte[] bigEndian = new byte[layout.bytes];
        for (int k = 0; k < bigEndian.length; k++) {
            bigEndian[k] = packed[start + bigEndian.length - 1 - k];
        }
        BigInteger valuation = new BigInteger(1, bigEndian);
        List<String> values = new ArrayList<>(Collections.nCopies(names.size(), ""));
        for (Field field : layout.fields) {
            if (!field.optional || valuation.testBit(field.start - 1)) {
                values.set(field.place, value(field, low(valuation.shiftRight(field.start), field.size)));
            }
        }
        return values;
    }

    private String value(Field field, BigInteger bits) {
        int half = field.size / 2;
        return switch (field.type) {
            case "bool" -> Boolean.toString(bits.signum() != 0);
            case "uint" -> bits.add(field.offset).toString();
            case "int" -> signed(bits, field.size).add(field.offset).toString();
            case "double" -> Numerals.format(Double.longBitsToDouble(bits.longValue()));
            case "rational" -> (signed(low(bits, half), half) + "/" + bits.shiftRight(half)).replaceFirst("/1$", "");
            default -> string(bits.longValue());
        };
    }

    private String string(long number) {
        require(number >= 0 && number < textEnds.capacity() / 8 - 1);
        long from = textEnds.getLong(8 * (int) number);
        long to = textEnds.getLong(8 * (int) number + 8);
        require(from >= 0 && from <= to && to <= text.length);
        return new String(text, (int) from, (int) (to - from), StandardCharsets.UTF_8);
    }

    private static BigInteger low(BigInteger bits, int count) {
        return bits.subtract(bits.shiftRight(count).shiftLeft(count));
    }

    private static BigInteger signed(BigInteger bits, int size) {
        return size > 0 && bits.testBit(size - 1) ? bits.subtract(BigInteger.ONE.shiftLeft(size)) : bits;
    }

    private static int bits(@Nullable Object given, int usual) {
        int bits = given instanceof Integer size ? size : usual;
        require(bits > 0 && bits <= MAX_BITS);
        return bits;
    }

    private static Map<?, ?> members(@Nullable Object value) {
        return value instanceof Map<?, ?> members ? members : Map.of();
    }

    private static void require(boolean condition) {
        if (!condition) {
            throw new ModelException("the valuations of the states do not match index.json; export the model again");
        }
    }
}
