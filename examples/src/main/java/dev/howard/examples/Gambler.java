package dev.howard.examples;

import dev.howard.model.Mdp;
import dev.howard.model.Objective;
import dev.howard.model.Problem;
import java.util.stream.IntStream;

/** Example 4.3 of Sutton and Barto: stake on coin flips until ruin or the goal. A value is the chance of the goal. */
public class Gambler implements Problem<Integer, Integer> {
    public int goal = 100;
    public double heads = 0.4;

    @Override
    public Mdp<Integer, Integer> mdp() {
        return Mdp.explorer(IntStream.rangeClosed(0, goal).boxed().toList()).build((capital, actions) -> {
            for (int stake = 1; stake <= Math.min(capital, goal - capital); stake++) {
                actions.add(stake)
                        .to(capital + stake, heads, capital + stake == goal ? 1 : 0)
                        .to(capital - stake, 1 - heads);
            }
        });
    }

    @Override
    public Objective objective() {
        return Objective.total();
    }
}
