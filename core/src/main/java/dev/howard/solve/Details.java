package dev.howard.solve;

import dev.howard.model.Policy;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What a {@link Solution} knows beside its values. States are numbers, and amounts are in the units of the values. */
interface Details<S, A> {
    @Nullable
    A action(int state);

    Policy<S, A> policy();

    Map<A, Double> actionValues(int state);

    double[] biases();
}
