package dev.howard.sparse;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

final class HashIndexTest {
    /** With few hashes, most items clash. Those just below 0 start in the last slots, and so wrap round. */
    @ParameterizedTest
    @ValueSource(ints = {1, 5, Integer.MAX_VALUE})
    void anItemIsFoundByItsNumberHoweverManyShareItsHash(int hashes) {
        HashIndex index = new HashIndex();
        List<Integer> items = new ArrayList<>();
        for (int item : new Random(1).ints(1000, 0, 500).toArray()) {
            int hash = HashIndex.hash(item) % hashes;
            int found = IntStream.iterate(index.first(hash), slot -> slot >= 0, slot -> index.next(slot, hash))
                    .map(index::number)
                    .filter(number -> items.get(number) == item)
                    .findFirst()
                    .orElse(-1);
            assertThat(found).isEqualTo(items.indexOf(item));
            if (found < 0) {
                index.add(hash, items.size());
                items.add(item);
            }
        }
    }
}
