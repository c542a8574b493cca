package dev.howard.criteria;

import dev.howard.sparse.Choices;
import dev.howard.sparse.ChoicesBuilder;
import dev.howard.sparse.Rows;
import java.util.Arrays;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/** Turns exits into steps to two more states, both terminal, so that graph analysis has only states to think about. */
final class Exits {
    private Exits() {}

    /** The first new state takes the exits into the target, and the second all others. Pairs keep their numbers. */
    static Choices asStates(Choices choices, @Nullable Rows endings, BitSet target) {
        int hit = choices.states;
        int miss = hit + 1;
        if (endings == null) {
            int[] firstPair = Arrays.copyOf(choices.firstPair, miss + 2);
            Arrays.fill(firstPair, hit, firstPair.length, choices.pairs());
            return choices.withStates(firstPair);
        }
        ChoicesBuilder builder = new ChoicesBuilder(miss + 1, choices.pairs(), choices.transitions() + choices.pairs());
        for (int state = 0; state < choices.states; state++) {
            for (int pair = choices.firstPair[state]; pair < choices.firstPair[state + 1]; pair++) {
                for (int k = choices.begin(pair); k < choices.end(pair); k++) {
                    builder.rows.add(choices.rows.column[k], choices.rows.probability[k]);
                }
                for (int k = endings.start[pair]; k < endings.start[pair + 1]; k++) {
                    builder.rows.add(target.get(endings.column[k]) ? hit : miss, endings.probability[k]);
                }
                if (endings.exit(pair) > 0) {
                    builder.rows.add(miss, endings.exit(pair));
                }
                builder.finishPair(choices.reward[pair], choices.rewardError(pair));
            }
            builder.finishState();
        }
        builder.finishState();
        builder.finishState();
        return builder.build(2 * choices.rounding);
    }
}
