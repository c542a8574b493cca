package dev.howard.spark;

import dev.howard.certify.BoundedValues;
import java.io.Serializable;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The answer for the states of one partition, or of all. Its shares are null where there is no action, and its values are rewards, or minus costs. */
record Outcome(List<String> states, List<@Nullable Map<String, Double>> shares, BoundedValues answer)
        implements Serializable {
    static Outcome join(List<Outcome> parts) {
        return new Outcome(
                parts.stream().flatMap(part -> part.states.stream()).toList(),
                parts.stream().flatMap(part -> part.shares.stream()).toList(),
                BoundedValues.join(parts.stream().map(Outcome::answer).toList()));
    }
}
