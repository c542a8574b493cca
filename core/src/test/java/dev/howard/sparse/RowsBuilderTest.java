package dev.howard.sparse;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;

/** Probabilities are eighths, so that their sums are exact in any order. */
final class RowsBuilderTest {
    private final Random random = new Random(1);

    @Test
    void rowsAreSortedAndRepeatedColumnsAddedUp() {
        RowsBuilder builder = new RowsBuilder(0, 0);
        List<Map<Integer, Double>> expected = new ArrayList<>();
        for (int row = 0; row < 300; row++) {
            expected.add(fill(builder, random.nextInt(100), 1 + random.nextInt(200)));
            assertThat(builder.finish()).isEqualTo(row);
        }
        assertRows(builder.build(), expected);
    }

    @Test
    void equalRowsAreStoredOnceInTheOrderOfTheirFirstAppearance() {
        RowsBuilder builder = new RowsBuilder(0, 0);
        builder.expect(5000);
        List<Map<Integer, Double>> distinct = new ArrayList<>();
        for (int k = 0; k < 2000; k++) {
            Map<Integer, Double> row = fill(builder, 1 + random.nextInt(3), 3);
            if (!distinct.contains(row)) {
                distinct.add(row);
            }
            assertThat(builder.finishShared()).isEqualTo(distinct.indexOf(row));
        }
        assertThat(distinct).hasSizeBetween(100, 1000);
        assertRows(builder.build(), distinct);
    }

    @Test
    void renumberingSortsEachRowAgain() {
        RowsBuilder builder = new RowsBuilder(0, 0);
        List<Map<Integer, Double>> expected = new ArrayList<>();
        for (int row = 0; row < 50; row++) {
            Map<Integer, Double> renumbered = new TreeMap<>();
            fill(builder, 40, 101).forEach((column, chance) -> renumbered.put(column * 37 % 101, chance));
            expected.add(renumbered);
            builder.finish();
        }
        builder.renumber(column -> column * 37 % 101);
        assertRows(builder.build(), expected);
    }

    @Test
    void endingsFollowTheStatesAndThatToNowhereIsLast() {
        RowsBuilder builder = new RowsBuilder(0, 0);
        builder.add(Endings.code(Endings.NOWHERE), 0.125);
        builder.add(Endings.code(2), 0.125);
        builder.add(2, 0.25);
        builder.add(Endings.code(0), 0.25);
        builder.add(Endings.code(2), 0.25);
        builder.finish();
        builder.add(Endings.code(2), 1);
        builder.finish();
        Rows rows = builder.build();

        assertThat(Endings.number(rows, 3)).containsExactly(0, 2, Endings.NOWHERE);
        assertRows(rows, List.of(new TreeMap<>(Map.of(2, 0.25, 3, 0.25, 4, 0.375, 5, 0.125)), Map.of(4, 1.0)));
    }

    @Test
    void anEndingIsRenumberedWithTheStateThatItEnters() {
        int[] numbers = {2, 0, 1};
        assertThat(Endings.renumbered(0, numbers)).isEqualTo(2);
        assertThat(Endings.renumbered(Endings.code(0), numbers)).isEqualTo(Endings.code(2));
        assertThat(Endings.renumbered(Endings.code(Endings.NOWHERE), numbers)).isEqualTo(Endings.code(Endings.NOWHERE));
    }

    private Map<Integer, Double> fill(RowsBuilder builder, int entries, int columns) {
        Map<Integer, Double> row = new TreeMap<>();
        for (int k = 0; k < entries; k++) {
            int column = random.nextInt(columns);
            double chance = random.nextInt(1, 8) / 8.0;
            builder.add(column, chance);
            row.merge(column, chance, Double::sum);
        }
        return row;
    }

    private static void assertRows(Rows rows, List<Map<Integer, Double>> expected) {
        assertThat(rows.count).isEqualTo(expected.size());
        for (int row = 0; row < rows.count; row++) {
            assertThat(RandomChoices.entries(rows, row))
                    .isEqualTo(List.copyOf(expected.get(row).entrySet()));
        }
    }
}
