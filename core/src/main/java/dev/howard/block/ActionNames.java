package dev.howard.block;

import static dev.howard.sparse.Choices.NONE;

import java.io.Serializable;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The actions of a block's pairs.
 *
 * @param ofPair by pair, the place of its action among the names
 * @param ifOver by own state, the action to show where the process is over, although the model gives it some
 * @param <A> the type of actions
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
record ActionNames<A>(List<A> names, int[] ofPair, Map<Integer, A> ifOver) implements Serializable {
    /** The actions of a policy of the block's own states: null where there is none. */
    List<@Nullable A> of(int[] policy) {
        return IntStream.range(0, policy.length)
                .mapToObj(state -> policy[state] == NONE ? ifOver.get(state) : names.get(ofPair[policy[state]]))
                .toList();
    }
}
