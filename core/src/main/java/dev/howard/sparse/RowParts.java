package dev.howard.sparse;

import static dev.howard.sparse.Choices.NONE;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Rows that several threads collect, each with a builder of its own, and that are then joined in the order of the parts. */
public final class RowParts {
    private final List<RowsBuilder> parts = new ArrayList<>();
    private final boolean sideBySide;
    private final WorkerPool pool;

    /** By part and row, its number after joining. */
    private final int[][] numbers;

    // By part, where its rows and their entries start after joining. Each has one more place, for the end.
    private final int[] firstRow;
    private final int[] firstEntry;

    private RowParts(int count, boolean sideBySide, WorkerPool pool) {
        this.sideBySide = sideBySide;
        this.pool = pool;
        numbers = new int[count][];
        firstRow = new int[count + 1];
        firstEntry = new int[count + 1];
    }

    /** Parts that grow as they must. Equal rows are stored once if they are to be shared, also across parts. */
    public static RowParts growing(int count, boolean share, WorkerPool pool) {
        RowParts all = new RowParts(count, /* sideBySide= */ false, pool);
        for (int part = 0; part < count; part++) {
            all.add(new RowsBuilder(0, 0), share);
        }
        return all;
    }

    /**
     * Parts that share no rows, and write to stretches of the same arrays. If each fills its stretch, joining copies no entry.
     *
     * @param rows by part, the most rows before it; and last the most in all
     * @param entries the same for entries
     */
    public static RowParts sideBySide(int[] rows, int[] entries, WorkerPool pool) {
        RowParts all = new RowParts(rows.length - 1, /* sideBySide= */ true, pool);
        Rows room = room(0, entries[entries.length - 1], pool);
        for (int part = 0; part + 1 < rows.length; part++) {
            int[] start = new int[rows[part + 1] - rows[part] + 1];
            start[0] = entries[part];
            all.add(new RowsBuilder(start, room.column, room.probability), /* share= */ false);
        }
        return all;
    }

    private void add(RowsBuilder part, boolean share) {
        part.table = share ? part.table : null;
        part.doubles = share;
        parts.add(part);
    }

    public RowsBuilder part(int part) {
        return parts.get(part);
    }

    /** By row of a part, its number in what {@link #join} returned. */
    public int[] numbers(int part) {
        return numbers[part];
    }

    /** Ends the parts. The rows are numbered by their first appearance, whatever the number of parts. */
    public RowsBuilder join() {
        Twins[] twins = new Twins[parts.size()];
        Arrays.setAll(twins, this::twins);
        pool.run(parts.size(), part -> count(part, twins[part]));
        boolean inPlace = sideBySide || parts.size() == 1;
        for (int part = 0; part < parts.size(); part++) {
            inPlace &= parts.get(part).start[0] == firstEntry[part];
            firstRow[part + 1] += firstRow[part];
            if (firstEntry[part + 1] > RowsBuilder.MAX_ENTRIES - firstEntry[part]) {
                throw RowsBuilder.tooLarge();
            }
            firstEntry[part + 1] += firstEntry[part];
        }
        int count = firstRow[parts.size()];
        boolean copies = !inPlace;
        Rows all = copies
                ? room(count, firstEntry[parts.size()], pool)
                : new Rows(count, new int[count + 1], parts.getFirst().column, parts.getFirst().probability);
        pool.run(parts.size(), part -> place(part, twins[part], all, copies));
        pool.run(parts.size(), part -> twins[part].number(numbers, part));
        RowsBuilder joined = new RowsBuilder(all.start, all.column, all.probability);
        joined.count = count;
        joined.size = all.entries();
        return joined;
    }

    /** Clearing a large array takes as long as filling it, so the two are made side by side. */
    private static Rows room(int rows, int entries, WorkerPool pool) {
        int[][] column = new int[2][];
        double[][] probability = new double[1][];
        pool.run(2, task -> {
            if (task == 0) {
                probability[0] = new double[entries];
            } else {
                column[0] = new int[entries];
                column[1] = new int[rows + 1];
            }
        });
        return new Rows(rows, column[1], column[0], probability[0]);
    }

    /** For the rows of a part, the first equal row in an earlier part. The arrays are empty if none is looked for. */
    private static final class Twins {
        final int[] part;
        final int[] row;

        Twins(int rows) {
            part = Vectors.filled(rows, NONE);
            row = new int[rows];
        }

        boolean isFirst(int own) {
            return part.length == 0 || part[own] == NONE;
        }

        void number(int[][] numbers, int ownPart) {
            for (int own = 0; own < part.length; own++) {
                if (part[own] != NONE) {
                    numbers[ownPart][own] = numbers[part[own]][row[own]];
                }
            }
        }
    }

    private Twins twins(int part) {
        RowsBuilder own = parts.get(part);
        Twins twins = new Twins(own.table == null || part == 0 ? 0 : own.count);
        pool.forEach(twins.row.length, twins.row.length == 0 ? 0 : own.size + 20L * part * own.count, (from, to) -> {
            for (int row = from; row < to; row++) {
                findTwin(part, row, twins);
            }
        });
        return twins;
    }

    private void findTwin(int part, int row, Twins twins) {
        RowsBuilder own = parts.get(part);
        int from = own.start[row];
        int to = own.start[row + 1];
        int hash = RowsBuilder.hash(own.column, own.probability, from, to);
        for (int earlier = 0; earlier < part && twins.part[row] == NONE; earlier++) {
            twins.row[row] = parts.get(earlier).find(hash, own.column, own.probability, from, to);
            twins.part[row] = twins.row[row] == NONE ? NONE : earlier;
        }
    }

    private void count(int part, Twins twins) {
        RowsBuilder own = parts.get(part);
        int rows = own.count;
        int entries = own.size - own.start[0];
        for (int row = 0; row < twins.part.length; row++) {
            if (!twins.isFirst(row)) {
                rows--;
                entries -= own.start[row + 1] - own.start[row];
            }
        }
        firstRow[part + 1] = rows;
        firstEntry[part + 1] = entries;
    }

    /** Numbers the rows of a part that are the first of their kind, and copies them unless they are in place. */
    private void place(int part, Twins twins, Rows all, boolean copies) {
        RowsBuilder own = parts.get(part);
        int[] number = new int[own.count];
        int next = firstRow[part];
        int entry = firstEntry[part];
        for (int row = 0; row < own.count; row++) {
            if (twins.isFirst(row)) {
                int length = own.start[row + 1] - own.start[row];
                if (copies) {
                    System.arraycopy(own.column, own.start[row], all.column, entry, length);
                    System.arraycopy(own.probability, own.start[row], all.probability, entry, length);
                }
                entry += length;
                number[row] = next++;
                all.start[next] = entry;
            }
        }
        numbers[part] = number;
    }
}
