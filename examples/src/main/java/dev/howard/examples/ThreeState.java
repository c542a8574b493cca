package dev.howard.examples;

import dev.howard.model.Mdp;
import dev.howard.model.MdpBuilder;
import dev.howard.model.Objective;
import dev.howard.model.Problem;

/** The smallest model on which an improvement changes something. State 2 is terminal. */
public class ThreeState implements Problem<Integer, String> {
    public double prize = 10;

    @Override
    public Mdp<Integer, String> mdp() {
        MdpBuilder<Integer, String> table = Mdp.builder();
        return table.add(0, "stay", 0, 1.0, -1)
                .add(0, "go", 1, 0.8, -1)
                .add(0, "go", 0, 0.2, -1)
                .add(1, "stay", 1, 1.0, -1)
                .add(1, "go", 2, 0.7, prize)
                .add(1, "go", 0, 0.3, -1)
                .terminal(2)
                .build();
    }

    @Override
    public Objective objective() {
        return Objective.discounted(0.9);
    }
}
