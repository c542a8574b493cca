import dev.howard.io.Models;
import dev.howard.io.data.Model;
import dev.howard.model.Objective;
import dev.howard.solve.Solver;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;

/** Times one model with each device of ablate.py switched off in turn, in the copy of core that it has patched. */
public final class Ablation {
    /** A device that makes the solve so many times slower is timed once, and no solve may take longer than the last. */
    private static final double CLEAR_GAIN = 3;

    private static final double MOST_SLOWDOWN = 10;

    private static final double WARM_UP_SECONDS = 3;
    private static final int TURNS = 7;

    private final Solver<String, String> solver;

    private Ablation(Model model, boolean average) {
        Objective objective = average ? Objective.average() : model.objective().orElseThrow();
        solver = Solver.of(model.mdp(), objective);
    }

    /** Takes a file, its criterion and the devices. Prints for each its time off over its time on, or 1 if the solve never uses it. */
    public static void main(String[] arguments) {
        Ablation ablation = new Ablation(Models.read(Path.of(arguments[0])), arguments[1].equals("average"));
        for (double spent = 0; spent < WARM_UP_SECONDS; ) {
            spent += ablation.seconds("", Double.MAX_VALUE);
        }
        for (String device : List.of(arguments).subList(2, arguments.length)) {
            System.out.println(System.getProperty("used." + device) == null ? 1 : ablation.ratio(device));
        }
    }

    /** The median of some ratios, each of two solves side by side. */
    private double ratio(String device) {
        double[] ratios = new double[TURNS];
        for (int turn = 0; turn < TURNS; turn++) {
            double on = seconds("", Double.MAX_VALUE);
            ratios[turn] = Math.min(MOST_SLOWDOWN, seconds(device, MOST_SLOWDOWN * on) / on);
            if (turn == 2 && Math.min(ratios[1], ratios[2]) > CLEAR_GAIN) {
                return Math.min(ratios[1], ratios[2]);
            }
        }
        Arrays.sort(ratios);
        return ratios[TURNS / 2];
    }

    private double seconds(String off, double limit) {
        System.setProperty("off", off);
        long start = System.nanoTime();
        solver.timeLimit(Duration.ofNanos((long) (limit * 1e9))).solve();
        return (System.nanoTime() - start) / 1e9;
    }
}
