package dev.howard.examples;

import dev.howard.model.Mdp;
import dev.howard.model.Objective;
import dev.howard.model.Problem;
import java.util.List;
import java.util.stream.IntStream;

/** Example 4.1 of Sutton and Barto: each step costs 1, until one of two opposite corners is reached. */
public class Gridworld implements Problem<Gridworld.Cell, String> {
    public int size = 4;

    public record Cell(int row, int column) {}

    @Override
    public Mdp<Cell, String> mdp() {
        List<Cell> cells = IntStream.range(0, size * size)
                .mapToObj(k -> cell(k / size, k % size))
                .toList();
        return Mdp.explorer(cells).build((at, actions) -> {
            if (!at.equals(cell(0, 0)) && !at.equals(cell(size - 1, size - 1))) {
                actions.add("up").reward(-1).to(cell(at.row - 1, at.column), 1);
                actions.add("down").reward(-1).to(cell(at.row + 1, at.column), 1);
                actions.add("left").reward(-1).to(cell(at.row, at.column - 1), 1);
                actions.add("right").reward(-1).to(cell(at.row, at.column + 1), 1);
            }
        });
    }

    /** A step off the grid stays on its edge. */
    private Cell cell(int row, int column) {
        return new Cell(Math.max(0, Math.min(row, size - 1)), Math.max(0, Math.min(column, size - 1)));
    }

    @Override
    public Objective objective() {
        return Objective.total();
    }
}
