package dev.howard.io.base;

import java.util.Arrays;

/** Builds names such as {@code (3,high)} from their parts, with a backslash before a part's own commas and backslashes. */
public final class JoinedName {
    private char[] text = new char[64];
    private int length;

    public void clear() {
        length = 0;
    }

    public void add(String part) {
        add(part.toCharArray(), 0, part.length());
    }

    public void add(char[] source, int from, int to) {
        if (length + 2 * (to - from + 1) > text.length) {
            text = Arrays.copyOf(text, 2 * (length + to - from + 1));
        }
        int at = Math.max(length, 1);
        text[at - 1] = length == 0 ? '(' : ',';
        for (int k = from; k < to; k++) {
            if (source[k] == '\\' || source[k] == ',') {
                text[at++] = '\\';
            }
            text[at++] = source[k];
        }
        text[at] = ')';
        length = at + 1;
    }

    /** The number of the name so far, which is added if it is new. */
    public int numberIn(TextIndex names) {
        return names.add(text, 0, length);
    }

    @Override
    public String toString() {
        return new String(text, 0, length);
    }
}
