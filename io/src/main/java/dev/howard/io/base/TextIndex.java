package dev.howard.io.base;

import dev.howard.model.ModelException;
import dev.howard.sparse.HashIndex;
import dev.howard.sparse.RowsBuilder;
import dev.howard.store.IndexedList;
import java.text.Normalizer;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Numbers names as they first appear. It keeps their characters in one array, and makes strings on demand. Spellings that
 * Unicode calls equivalent, such as an accent within a letter or after it, are one name.
 */
public final class TextIndex {
    /** Names that spell a number below this are found without hashing, since most large models have such names. */
    private static final int DIRECT_NUMBER_LIMIT = 1 << 22;

    private static final long GOLDEN = 0x9E3779B97F4A7C15L;

    /** Text of the characters below this is always in the composed form, NFC. */
    private static final char FIRST_ACCENT = '\u0300';

    /** The pool has composed names. One that is only ever spelt in one other way keeps that spelling, here. */
    private final Map<Integer, String> spellings = new HashMap<>();

    private char[] pool = new char[64];
    private int[] start = new int[16];
    private int size;

    private final HashIndex table = new HashIndex();

    private int[] direct = new int[0];

    /** Callers mostly ask for the number of the name that they were just given. It is only a guess, so threads may race. */
    private int lastGiven;

    public int size() {
        return size;
    }

    /** The names, now and later. */
    public List<String> list() {
        return new IndexedList<>(this::size, this::get, name -> name instanceof String text ? find(text) : -1);
    }

    public String get(int number) {
        lastGiven = number;
        String own = spellings.isEmpty() ? null : spellings.get(number);
        return own != null ? own : new String(pool, start[number], start[number + 1] - start[number]);
    }

    /** The number of a name, or -1. */
    public int find(String name) {
        int guess = lastGiven;
        if (guess < size && spells(guess, name)) {
            return guess;
        }
        char[] text = name.toCharArray();
        int key = key(text, 0, text.length);
        if (key >= 0) {
            return key < direct.length ? direct[key] - 1 : -1;
        }
        int number = findHashed(key, text, 0, text.length);
        return number >= 0 || isComposed(text, 0, text.length) ? number : find(composed(name));
    }

    /** The one spelling that stands for all that are equivalent. */
    public static String composed(String name) {
        return Normalizer.normalize(name, Normalizer.Form.NFC);
    }

    private static boolean isComposed(char[] text, int from, int to) {
        for (int k = from; k < to; k++) {
            if (text[k] >= FIRST_ACCENT) {
                return Normalizer.isNormalized(new String(text, from, to - from), Normalizer.Form.NFC);
            }
        }
        return true;
    }

    /** The number of a name, which is added if it is new. */
    public int add(String name) {
        return add(name.toCharArray(), 0, name.length());
    }

    /** The number of a name, which is added if it is new. */
    public int add(char[] text, int from, int to) {
        return add(key(text, from, to), text, from, to);
    }

    /** The same, for a name whose key is known. */
    public int add(int key, char[] text, int from, int to) {
        return key < 0 ? addHashed(key, text, from, to) : addKey(key);
    }

    /** The same, for the name that spells a number which {@linkplain #isKey is its own key}. */
    public int addKey(int key) {
        return key < direct.length && direct[key] != 0 ? direct[key] - 1 : addDirect(key);
    }

    /** Whether a name that spells this number is found by the number itself. */
    public static boolean isKey(long number) {
        return number >= 0 && number < DIRECT_NUMBER_LIMIT;
    }

    /** What a name is found by: the small number that it spells, or else its hash, which is negative. */
    public static int key(char[] text, int from, int to) {
        int spelt = spelt(text, from, to);
        return spelt >= 0 ? spelt : hash(text, from, to) | Integer.MIN_VALUE;
    }

    private boolean spells(int number, String name) {
        int from = start[number];
        int k = 0;
        int length = start[number + 1] - from;
        while (length == name.length() && k < length && pool[from + k] == name.charAt(k)) {
            k++;
        }
        return length == name.length() && k == length;
    }

    private int addDirect(int spelt) {
        if (spelt >= direct.length) {
            direct = Arrays.copyOf(direct, Math.min(DIRECT_NUMBER_LIMIT, 2 * spelt + 16));
        }
        char[] digits = Integer.toString(spelt).toCharArray();
        direct[spelt] = append(digits, 0, digits.length);
        return size - 1;
    }

    private int addHashed(int hash, char[] text, int from, int to) {
        int number = findHashed(hash, text, from, to);
        if (number >= 0) {
            if (!spellings.isEmpty()) {
                spellings.remove(number);
            }
            return number;
        }
        if (!isComposed(text, from, to)) {
            return addDecomposed(new String(text, from, to - from));
        }
        append(text, from, to);
        table.add(hash, size - 1);
        return size - 1;
    }

    private int addDecomposed(String name) {
        int number = find(name);
        if (number < 0) {
            number = add(composed(name));
            spellings.put(number, name);
        } else if (!name.equals(spellings.get(number))) {
            spellings.remove(number);
        }
        return number;
    }

    private int append(char[] text, int from, int to) {
        long end = (long) start[size] + to - from;
        if (end > RowsBuilder.MAX_ENTRIES) {
            throw new ModelException("the names of the states have over 2^31 characters in all; shorten them");
        }
        if (end > pool.length) {
            pool = Arrays.copyOf(pool, (int) Math.min(RowsBuilder.MAX_ENTRIES, end + end / 2));
        }
        if (size + 2 > start.length) {
            start = Arrays.copyOf(start, size + size / 2 + 2);
        }
        System.arraycopy(text, from, pool, start[size], to - from);
        start[++size] = (int) end;
        return size;
    }

    private int findHashed(int hash, char[] text, int from, int to) {
        for (int slot = table.first(hash); slot >= 0; slot = table.next(slot, hash)) {
            int number = table.number(slot);
            if (Arrays.equals(pool, start[number], start[number + 1], text, from, to)) {
                return number;
            }
        }
        return -1;
    }

    private static int spelt(char[] text, int from, int to) {
        if (to == from || to - from > 7 || (text[from] == '0' && to - from > 1)) {
            return -1;
        }
        int number = 0;
        for (int k = from; k < to; k++) {
            if (text[k] < '0' || text[k] > '9') {
                return -1;
            }
            number = 10 * number + text[k] - '0';
        }
        return number < DIRECT_NUMBER_LIMIT ? number : -1;
    }

    private static int hash(char[] text, int from, int to) {
        long hash = 1;
        int k = from;
        // Three characters a multiplication: each must wait for the one before.
        for (; k + 2 < to; k += 3) {
            hash = (Long.rotateLeft(hash, 29) + (text[k] | (long) text[k + 1] << 16 | (long) text[k + 2] << 32))
                    * GOLDEN;
        }
        for (; k < to; k++) {
            hash = (Long.rotateLeft(hash, 29) + text[k]) * GOLDEN;
        }
        return (int) (hash >>> 32);
    }
}
