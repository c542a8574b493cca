import dev.howard.model.Mdp;

/** A walk on a torus, with 20 transitions a state. Describing a state costs little, so exploring is what is timed. */
public final class Walk {
    record Cell(int x, int y) {}

    /** Prints the transitions explored a second, for several runs in one JVM. Takes the number of transitions. */
    public static void main(String[] arguments) {
        int side = (int) Math.sqrt(Double.parseDouble(arguments[0]) / 20);
        for (int run = 0; run < 4; run++) {
            long start = System.nanoTime();
            long transitions = explore(side).transitionCount();
            System.out.println(transitions * 1e9 / (System.nanoTime() - start));
        }
    }

    private static Mdp<Cell, Integer> explore(int side) {
        return Mdp.explore(new Cell(0, 0), (cell, actions) -> {
            for (int action = 0; action < 4; action++) {
                var choice = actions.add(action).reward(cell.x() - action);
                for (int step = 0; step < 5; step++) {
                    choice.to(new Cell((cell.x() + action) % side, (cell.y() + step) % side), 0.2);
                }
            }
        });
    }
}
