package dev.howard.io.table;

import dev.howard.io.base.RoundedSums;
import dev.howard.io.base.TextIndex;
import dev.howard.io.data.Model;
import dev.howard.io.data.ReadOptions;
import dev.howard.model.Faults;
import dev.howard.model.ModelException;
import dev.howard.store.IndexedBuilder;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Reads a workbook that has a sheet for each action, with states down and next states across, and a sheet of rewards or
 * costs, with states down and actions across. States are matched by name, and a blank probability is 0. An action whose
 * row is empty is not available.
 */
final class Matrices {
    static final String LAYOUT =
            "A workbook may instead have a sheet named for each action, with states down and across,"
                    + " and a sheet rewards or costs, with states down and actions across";

    private final Workbook workbook;
    private final String payoffSheet;
    private final TextIndex states = new TextIndex();
    private final TextIndex actions = new TextIndex();
    private final Faults faults = new Faults();
    private final IndexedBuilder<String, String> builder = new IndexedBuilder<>(states.list(), actions.list(), faults);

    /** The states of the sheet of rewards, and their rewards by its columns: NaN where there is none. */
    private final TextIndex listed = new TextIndex();

    private final List<double[]> rewards = new ArrayList<>();

    private final BitSet acting = new BitSet();
    private final Set<String> skipped = new LinkedHashSet<>();
    private final Set<String> withEmptyRow = new LinkedHashSet<>();
    private final Map<String, Integer> firstRows = new HashMap<>();
    private int unusedRewards;

    private Matrices(Workbook workbook, String payoffSheet) {
        this.workbook = workbook;
        this.payoffSheet = payoffSheet;
    }

    /** Nothing, if the workbook has no sheet of rewards or costs with the names of other sheets across. */
    static Optional<Model> read(Path file, ReadOptions options) throws IOException {
        try (Workbook workbook = Workbook.open(file)) {
            List<String> payoffs = workbook.sheets().stream()
                    .filter(name -> fold(name).matches("(reward|cost)s?"))
                    .toList();
            if (payoffs.size() > 1) {
                throw new ModelException("there are the sheets " + payoffs + "; keep one, such as their difference");
            }
            return payoffs.isEmpty() ? Optional.empty() : new Matrices(workbook, payoffs.get(0)).read(options);
        }
    }

    private Optional<Model> read(ReadOptions options) throws IOException {
        Grid payoffs = Grid.read(workbook, payoffSheet, title -> sheetOf(title).isPresent(), this::readRewards)
                .orElse(null);
        if (payoffs == null) {
            return Optional.empty();
        }
        if (options.rewards().isPresent()) {
            throw new ModelException("the sheet '" + payoffSheet + "' holds the rewards; leave --rewards out");
        }
        boolean costs = options.costs() || fold(payoffSheet).startsWith("cost");
        builder.costs(costs);
        builder.sums(new RoundedSums(options.normalize()));
        builder.locate("row", name -> firstRows.getOrDefault(name, 0));
        skipped.addAll(payoffs.skipped);
        List<String> read = new ArrayList<>(List.of(payoffSheet));
        for (int column = 0; column < payoffs.across.size(); column++) {
            String action = payoffs.across.get(column);
            Optional<String> sheet = sheetOf(action);
            if (sheet.isPresent()) {
                read.add(sheet.get());
                readMatrix(sheet.get(), actions.add(action), column);
            } else {
                skipped.add(action);
            }
        }
        requireNoOtherMatrix(read);
        List<String> notes = new ArrayList<>(declareExits());
        notes.addAll(workbook.notes());
        notes.addAll(workbook.unread(read));
        if (!skipped.isEmpty()) {
            notes.add("rows and columns not read: " + String.join(", ", skipped));
        }
        if (unusedRewards > 0) {
            notes.add("cells of '" + payoffSheet + "' not used, since the action's row is empty in that state: "
                    + unusedRewards);
        }
        return Optional.of(Model.of(builder.build(options.exits()), costs)
                .noting(notes)
                .noting(builder.sums().notes()));
    }

    private void readRewards(Grid grid, String state) {
        double[] row = new double[grid.across.size()];
        for (int column = 0; column < row.length; column++) {
            String action = grid.across.get(column);
            boolean known = sheetOf(action).isPresent();
            if (!known && grid.isNumber(column)) {
                throw new Table.BadCell(
                        "there is no sheet for the action '" + action + "'; add one, or remove its column");
            }
            row[column] = !known || grid.isBlank(column) ? Double.NaN : grid.real(column);
        }
        listed.add(state);
        rewards.add(row);
    }

    private void readMatrix(String sheet, int action, int column) throws IOException {
        skipped.addAll(Grid.read(workbook, sheet, this::isListed, (grid, state) -> readRow(grid, state, action, column))
                .orElseThrow(
                        () -> new ModelException("the sheet '" + sheet + "' has no row with the states of the sheet '"
                                + payoffSheet + "' across; add one above the matrix"))
                .skipped);
    }

    private void readRow(Grid grid, String state, int action, int column) {
        grid.across.forEach(states::add);
        int[] filled = IntStream.range(0, grid.across.size())
                .filter(k -> !grid.isBlank(k))
                .toArray();
        double reward = isListed(state) ? rewards.get(listed.find(state))[column] : Double.NaN;
        // A row of zeros beside a reward may be meant to end the process, and is refused for its sum.
        if (filled.length == 0
                || ((Double.isNaN(reward) || reward == 0)
                        && Arrays.stream(filled).allMatch(k -> grid.real(k) == 0))) {
            unusedRewards += Double.isFinite(reward) && reward != 0 ? 1 : 0;
            withEmptyRow.add(state);
            return;
        }
        if (Double.isNaN(reward)) {
            throw new Table.BadCell(
                    "the sheet '" + payoffSheet + "' has nothing for the state '" + state
                            + "' and this action; fill it in, with 0 if need be, or clear this row if the action is not available");
        }
        acting.set(states.add(state));
        builder.at(grid.line());
        builder.choice(states.add(state), action);
        builder.reward(reward);
        for (int k : filled) {
            int next = states.add(grid.across.get(k));
            firstRows.putIfAbsent(states.get(next), grid.line());
            builder.outcome(next, grid.real(k), 0, grid.places());
        }
    }

    /** A state that has rows, but only empty ones, is an exit. Any other such row is a remark. */
    private List<String> declareExits() {
        List<String> exits = new ArrayList<>();
        for (String name : Stream.concat(listed.list().stream(), withEmptyRow.stream())
                .distinct()
                .toList()) {
            int state = states.find(name);
            if (state >= 0 && acting.get(state)) {
                continue;
            }
            if (isListed(name)
                    && Arrays.stream(rewards.get(listed.find(name)))
                            .anyMatch(amount -> Double.isFinite(amount) && amount != 0)) {
                faults.add(() -> "state '" + name + "' has a number in the sheet '" + payoffSheet
                        + "', but no probabilities for any action; add them, or clear the number");
            } else if (state < 0) {
                skipped.add(name);
            } else {
                builder.terminal(state);
                exits.add(name);
            }
        }
        return exits.isEmpty()
                ? List.of()
                : List.of("states that end the process, since all their rows are empty: " + String.join(", ", exits));
    }

    private void requireNoOtherMatrix(List<String> read) throws IOException {
        for (String sheet : workbook.sheets()) {
            Optional<Table> matrix = read.contains(sheet)
                    ? Optional.empty()
                    : Table.in(
                            workbook, sheet, header -> header.titles().containsAll(states.list()) && states.size() > 0);
            if (matrix.isPresent()) {
                matrix.get().close();
                throw new ModelException("the sheet '" + sheet + "' has the states across, but the sheet '"
                        + payoffSheet + "' has no column '" + sheet
                        + "'; add one if it is an action, or else remove the sheet");
            }
        }
    }

    private boolean isListed(String state) {
        return listed.find(state) >= 0;
    }

    private Optional<String> sheetOf(String action) {
        return workbook.sheets().stream()
                .filter(sheet -> !sheet.equals(payoffSheet) && fold(sheet).equals(fold(action)))
                .findFirst();
    }

    private static String fold(String name) {
        return TextIndex.composed(name).strip().toLowerCase(Locale.ROOT);
    }
}
