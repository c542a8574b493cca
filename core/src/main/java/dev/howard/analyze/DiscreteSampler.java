package dev.howard.analyze;

import java.util.Arrays;
import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.random.RandomGenerator;

/** Draws one of some items by their probabilities, in logarithmic time. */
final class DiscreteSampler<T> {
    private final List<T> items;
    private final double[] cumulative;

    DiscreteSampler(List<T> items, ToDoubleFunction<T> probability) {
        this.items = items;
        cumulative = items.stream().mapToDouble(probability).toArray();
        for (int k = 1; k < cumulative.length; k++) {
            cumulative[k] += cumulative[k - 1];
        }
    }

    T draw(RandomGenerator random) {
        // The last item takes what rounding leaves over.
        int found = Arrays.binarySearch(cumulative, 0, cumulative.length - 1, random.nextDouble());
        return items.get(found < 0 ? -found - 1 : found + 1);
    }
}
