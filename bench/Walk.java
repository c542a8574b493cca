import dev.howard.model.Mdp;
import dev.howard.model.Objective;
import dev.howard.model.Problem;

/** A walk on a torus, with 20 transitions a state. Describing a state costs little, so exploring is what is timed. */
public class Walk implements Problem<Walk.Cell, Integer> {
    public int side = 100;

    public record Cell(int x, int y) {}

    @Override
    public Mdp<Cell, Integer> mdp() {
        return Mdp.explore(new Cell(0, 0), (cell, actions) -> {
            for (int action = 0; action < 4; action++) {
                var choice = actions.add(action).reward(cell.x() - action);
                for (int step = 0; step < 5; step++) {
                    choice.to(new Cell((cell.x() + action) % side, (cell.y() + step) % side), 0.2);
                }
            }
        });
    }

    @Override
    public Objective objective() {
        return Objective.discounted(0.9);
    }
}
