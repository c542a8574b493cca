package dev.howard.spark;

import dev.howard.certify.BoundedValues;
import java.io.Serializable;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The answer for the states of one partition, or of all. Its shares are null where there is no action, and its values are rewards, or minus costs. */
record PartitionAnswer(List<String> states, List<@Nullable Map<String, Double>> shares, BoundedValues answer)
        implements Serializable {
    static PartitionAnswer join(List<PartitionAnswer> parts) {
        return new PartitionAnswer(
                parts.stream().flatMap(part -> part.states.stream()).toList(),
                parts.stream().flatMap(part -> part.shares.stream()).toList(),
                BoundedValues.join(parts.stream().map(PartitionAnswer::answer).toList()));
    }
}
