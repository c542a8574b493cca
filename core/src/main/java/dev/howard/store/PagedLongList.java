package dev.howard.store;

import java.util.Arrays;

/**
 * A list of longs that grows by pages, so that it is never held twice. The lists of fastutil and HPPC copy themselves as
 * they grow, and took 47% and 70% more memory to sort a table.
 */
final class PagedLongList {
    private static final int SHIFT = 10;
    private static final int PAGE = 1 << SHIFT;

    private long[][] pages = new long[1][];
    private long size;

    long size() {
        return size;
    }

    void add(long value) {
        int page = (int) (size >> SHIFT);
        if ((size & (PAGE - 1)) == 0) {
            pages = page < pages.length ? pages : Arrays.copyOf(pages, 2 * page);
            pages[page] = new long[PAGE];
        }
        set(size++, value);
    }

    long get(long index) {
        return pages[(int) (index >> SHIFT)][(int) index & (PAGE - 1)];
    }

    void set(long index, long value) {
        pages[(int) (index >> SHIFT)][(int) index & (PAGE - 1)] = value;
    }
}
