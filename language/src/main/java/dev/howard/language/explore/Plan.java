package dev.howard.language.explore;

import dev.howard.language.expression.Expr;
import dev.howard.language.expression.Place;
import dev.howard.language.program.Program;
import dev.howard.language.program.Reward;
import java.util.List;
import java.util.function.LongConsumer;

/**
 * What to find out while exploring.
 *
 * @param stop the states that are not explored further
 * @param rewards are worked out for each choice
 * @param counters add up other rewards, in variables of the program
 *
 * @param normalize whether a command's probabilities are scaled, however far they miss 1
 * @param progress is told the number of states now and then
 */
public record Plan(
        Program program,
        Expr stop,
        List<Reward> rewards,
        List<Counter> counters,
        boolean normalize,
        int maxStates,
        LongConsumer progress) {
    /** A variable that adds a reward up, and stays at the top of its range. */
    public record Counter(int slot, Reward reward, Place place) {}
}
