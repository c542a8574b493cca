package dev.howard.examples;

import dev.howard.model.Mdp;
import dev.howard.model.Objective;
import dev.howard.model.Problem;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/** A walk on ice: a step may slip to either side. The goal and the hazards end it. */
public class SlipperyGrid implements Problem<SlipperyGrid.Cell, String> {
    /** Rows between slashes: G is a goal, H a hazard, # a wall, and anything else ice. */
    public String map = "..../.H.H/...H/H..G";

    /** The chance of slipping, to both sides together. */
    public double slip = 0.2;

    public double goal = 1;
    public double hazard = -1;
    public double step = -0.04;

    public record Cell(int row, int column) {}

    private static final List<String> MOVES = List.of("up", "right", "down", "left");
    private static final int[] ROW_STEP = {-1, 0, 1, 0};
    private static final int[] COLUMN_STEP = {0, 1, 0, -1};

    @Override
    public Mdp<Cell, String> mdp() {
        Map<Cell, Character> ground = new LinkedHashMap<>();
        String[] rows = map.split("/", -1);
        for (int row = 0; row < rows.length; row++) {
            for (int column = 0; column < rows[row].length(); column++) {
                ground.put(new Cell(row, column), rows[row].charAt(column));
            }
        }
        ground.values().removeIf(kind -> kind == '#');
        Predicate<Cell> isGoal = cell -> ground.getOrDefault(cell, '#') == 'G';
        Predicate<Cell> isHazard = cell -> ground.getOrDefault(cell, '#') == 'H';
        return Mdp.explorer(ground.keySet())
                .label("goal", isGoal)
                .label("hazard", isHazard)
                .build((at, actions) -> {
                    for (int move = 0; move < 4 && !isGoal.test(at) && !isHazard.test(at); move++) {
                        var choice = actions.add(MOVES.get(move));
                        for (int turn = -1; turn <= 1; turn++) {
                            int heading = Math.floorMod(move + turn, 4);
                            Cell ahead = new Cell(at.row + ROW_STEP[heading], at.column + COLUMN_STEP[heading]);
                            Cell next = ground.containsKey(ahead) ? ahead : at;
                            double reward = isGoal.test(next) ? goal : isHazard.test(next) ? hazard : step;
                            choice.to(next, turn == 0 ? 1 - slip : slip / 2, reward);
                        }
                    }
                });
    }

    @Override
    public Objective objective() {
        return Objective.discounted(0.95);
    }
}
