package dev.howard.sparse;

/** Open-addressing tables whose slots hold a hash in the high half and a number plus 1 in the low half, or else 0. */
public final class Slots {
    private Slots() {}

    /** The same entries in a table of twice the length, which is a power of 2. */
    public static long[] doubled(long[] old) {
        if (old.length == 1 << 30) {
            throw new OutOfMemoryError("a stored model holds at most 2^29 labelled states or distinct rows");
        }
        long[] table = new long[2 * old.length];
        for (long entry : old) {
            if (entry != 0) {
                int slot = (int) (entry >>> 32) & (table.length - 1);
                while (table[slot] != 0) {
                    slot = (slot + 1) & (table.length - 1);
                }
                table[slot] = entry;
            }
        }
        return table;
    }
}
