package dev.howard.language.explore;

import dev.howard.language.expression.Type;
import dev.howard.language.program.Program;
import dev.howard.language.program.Program.Variable;
import dev.howard.sparse.Vectors;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** How the variables of a state lie in longs. A real one takes a long of its own, and a transient one no room. */
final class Packing {
    /** The longs of a state. */
    final int width;

    /** Those of the variables that are part of the state. */
    final int[] kept;

    private final Program program;

    /** By bit of a state, the slot that it is part of. */
    private final int[] owner;

    // By slot.
    private final int[] word;
    private final int[] shift;
    private final long[] mask;
    private final long[] offset;
    private final double[] low;
    private final double[] high;
    private final boolean[] real;

    Packing(Program program) {
        this.program = program;
        int slots = program.slots();
        word = new int[slots];
        shift = new int[slots];
        mask = new long[slots];
        offset = new long[slots];
        low = new double[slots];
        high = new double[slots];
        real = new boolean[slots];
        int words = 1;
        int used = 0;
        for (int slot = Program.FIRST_VARIABLE; slot < slots; slot++) {
            Variable variable = program.variable(slot);
            low[slot] = variable.low();
            high[slot] = variable.high();
            real[slot] = variable.type() == Type.REAL;
            offset[slot] = (long) variable.low();
            int bits = !variable.kept()
                    ? 0
                    : real[slot] ? Long.SIZE : Long.SIZE - Long.numberOfLeadingZeros((long) (high[slot] - low[slot]));
            if (used + bits > Long.SIZE) {
                words++;
                used = 0;
            }
            word[slot] = words - 1;
            shift[slot] = used;
            mask[slot] = bits == Long.SIZE ? -1 : (1L << bits) - 1;
            used += bits;
        }
        width = words;
        kept = IntStream.range(Program.FIRST_VARIABLE, slots)
                .filter(slot -> program.variable(slot).kept())
                .toArray();
        owner = new int[width * Long.SIZE];
        for (int slot : kept) {
            int first = word[slot] * Long.SIZE + shift[slot];
            Arrays.fill(owner, first, first + Long.bitCount(mask[slot]), slot);
        }
    }

    /** Slots in which each variable has its initial value. */
    double[] newSlots() {
        return Vectors.tabulate(
                program.slots(),
                slot -> slot < Program.FIRST_VARIABLE
                        ? 0
                        : program.variable(slot).initial());
    }

    /** The slots of one state after another. Neighbours differ in few variables, and only those are unpacked. */
    final class Cursor {
        final long[] words = new long[width];
        final double[] slots = newSlots();

        Cursor() {
            for (int slot : kept) {
                unpack(0, slot);
            }
        }

        /** To the state that begins at a place. */
        void move(long[] states, int at) {
            for (int k = 0; k < width; k++) {
                long bits = states[at + k];
                for (long changed = bits ^ words[k]; changed != 0; ) {
                    int slot = owner[k * Long.SIZE + Long.numberOfTrailingZeros(changed)];
                    unpack(bits, slot);
                    changed &= ~bitsOf(slot);
                }
                words[k] = bits;
            }
        }

        private void unpack(long packed, int slot) {
            long bits = (packed >>> shift[slot]) & mask[slot];
            slots[slot] = real[slot] ? Double.longBitsToDouble(bits) : (double) (bits + offset[slot]);
        }
    }

    int wordOf(int slot) {
        return word[slot];
    }

    /** Those that a variable has in its word. */
    long bitsOf(int slot) {
        return mask[slot] << shift[slot];
    }

    /** Sets one variable, unless it cannot have the value. */
    boolean pack(long[] words, int at, int slot, double value) {
        long bits = real[slot] ? Double.doubleToRawLongBits(value + 0.0) : (long) value - offset[slot];
        int place = at + word[slot];
        words[place] = (words[place] & ~(mask[slot] << shift[slot])) | ((bits & mask[slot]) << shift[slot]);
        return value >= low[slot] && value <= high[slot] && (real[slot] || (double) (long) value == value);
    }

    List<String> names() {
        return Arrays.stream(kept)
                .mapToObj(slot -> program.variable(slot).name())
                .toList();
    }

    /** The values of the variables, as text. */
    List<String> parts(double[] slots) {
        String[] parts = new String[kept.length];
        Arrays.setAll(parts, k -> program.variable(kept[k]).write(slots[kept[k]]));
        return Arrays.asList(parts);
    }

    /** The inverse, or null if some text is no value of its variable. */
    long @Nullable [] parse(List<String> parts) {
        long[] words = new long[width];
        boolean fits = parts.size() == kept.length;
        for (int k = 0; k < kept.length && fits; k++) {
            Variable variable = program.variable(kept[k]);
            List<String> names = variable.type() == Type.BOOL ? List.of("false", "true") : variable.words();
            String part = parts.get(k);
            try {
                double value = names.isEmpty() ? Double.parseDouble(part) : names.indexOf(part);
                fits = pack(words, 0, kept[k], value) && variable.write(value).equals(part);
            } catch (NumberFormatException _) {
                fits = false;
            }
        }
        return fits ? words : null;
    }

    /** For a message. */
    String describe(double[] slots) {
        List<String> names = names();
        List<String> parts = parts(slots);
        return IntStream.range(0, kept.length)
                .mapToObj(k -> names.get(k) + "=" + parts.get(k))
                .collect(Collectors.joining(", ", "(", ")"));
    }
}
