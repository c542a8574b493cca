package dev.howard.sparse;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

final class WindowTest {
    /** More than a word of bits. */
    private static final int STATES = 150;

    /** The last three states stand as end states, so no window owns them. */
    private static final int[] ENTERED = {4, 90, Endings.NOWHERE};

    private static final int FIRST_END = STATES - ENTERED.length;

    private final Random random = new Random(1);

    @Test
    void aWindowHasItsOwnStatesAndThoseThatTheyLeadTo() {
        for (int trial = 0; trial < 60; trial++) {
            Choices whole = RandomChoices.of(random, STATES, 3, 4);
            int from = random.nextInt(FIRST_END - 20);
            int to = from + random.nextInt(1, 21);
            assertIsPartOf(Window.cut(whole, ENTERED, from, to), whole, from, to);
        }
    }

    @Test
    void followingAPolicyKeepsOnlyItsPairsAndTheirBorder() {
        for (int trial = 0; trial < 60; trial++) {
            Choices whole = RandomChoices.of(random, STATES, 3, 4);
            Window window = Window.cut(whole, ENTERED, 60, 80);
            int[] policy = RandomChoices.policy(random, window.choices());
            int[] inWhole = Arrays.stream(policy)
                    .map(pair -> pair == Choices.NONE ? pair : whole.firstPair[60] + pair)
                    .toArray();
            assertIsPartOf(window.following(policy), whole.following(inWhole), 60, 80);
        }
    }

    private void assertIsPartOf(Window window, Choices whole, int from, int to) {
        Set<Integer> seen = new TreeSet<>();
        IntStream.range(from, to).forEach(seen::add);
        for (int pair = whole.firstPair[from]; pair < whole.firstPair[to]; pair++) {
            RandomChoices.entries(whole.rows, whole.row[pair]).forEach(entry -> seen.add(entry.getKey()));
        }
        List<Integer> states = List.copyOf(seen);
        assertThat(window.numbers())
                .isEqualTo(states.stream()
                        .filter(state -> state < FIRST_END)
                        .mapToInt(state -> state)
                        .toArray());
        assertThat(window.entered())
                .isEqualTo(states.stream()
                        .filter(state -> state >= FIRST_END)
                        .mapToInt(state -> ENTERED[state - FIRST_END])
                        .toArray());
        assertThat(window.first()).isEqualTo(states.indexOf(from));
        assertThat(window.count()).isEqualTo(to - from);

        double[] values = Arrays.copyOf(random.doubles(FIRST_END).toArray(), STATES);
        double[] gathered = window.gather(values);
        for (int local = 0; local < states.size(); local++) {
            int state = states.get(local);
            int[] pairs = state >= from && state < to ? whole.pairsOf(state) : new int[0];
            assertThat(backups(window.choices(), window.choices().pairsOf(local), gathered))
                    .isEqualTo(backups(whole, pairs, values));
        }
    }

    private static double[] backups(Choices choices, int[] pairs, double[] values) {
        return Arrays.stream(pairs)
                .mapToDouble(pair -> choices.reward[pair] + choices.rows.expect(choices.row[pair], values))
                .toArray();
    }
}
