import dev.howard.model.Mdp;
import dev.howard.model.Objective;
import dev.howard.model.Problem;
import dev.howard.model.Space;
import java.util.SplittableRandom;

/** A slippery grid with walls and one goal: values must cross every border. */
public class Maze implements Problem<Maze.Cell, Integer> {
    public int side = 400;
    public long seed = 1;

    public record Cell(int row, int column) {}

    @Override
    public Mdp<Cell, Integer> mdp() {
        Cell goal = new Cell(side / 5, side / 6);
        Space<Cell> cells = Space.grid(
                at -> new Cell(at[0], at[1]),
                Space.axis(Cell::row, 0, side - 1),
                Space.axis(Cell::column, 0, side - 1));
        return Mdp.over(cells, (cell, actions) -> {
            for (int heading = 0; heading < 4; heading++) {
                if (cell.equals(goal)) {
                    actions.add(heading).to(cell, 1);
                } else {
                    actions.add(heading)
                            .reward(-1)
                            .to(step(cell, heading, goal), 0.8)
                            .to(step(cell, (heading + 1) % 4, goal), 0.1)
                            .to(step(cell, (heading + 3) % 4, goal), 0.1);
                }
            }
        });
    }

    private Cell step(Cell from, int heading, Cell goal) {
        int row = Math.max(0, Math.min(side - 1, from.row + (heading - 1) % 2));
        int column = Math.max(0, Math.min(side - 1, from.column + (2 - heading) % 2));
        boolean wall = row != goal.row && new SplittableRandom(seed << 32 | (row * side + column)).nextDouble() < 0.2;
        return wall ? from : new Cell(row, column);
    }

    @Override
    public Objective objective() {
        return Objective.discounted(0.999);
    }
}
