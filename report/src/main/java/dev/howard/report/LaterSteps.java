package dev.howard.report;

import dev.howard.method.Status;
import dev.howard.solve.Solution;
import dev.howard.solve.Solver;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The policies of a horizon's later steps, for the slider. They are solved for again, since a solution keeps only the first.
 *
 * @param steps by step from 1, the actions in the drawn states; only some, if there are many
 */
record LaterSteps(SortedMap<Integer, List<@Nullable String>> steps) {
    static final LaterSteps NONE = new LaterSteps(new TreeMap<>());

    /** Drawn states times steps. */
    private static final int MAX_CELLS = 100_000;

    private static final int MAX_STEPS = 200;
    private static final Duration MAX_TIME = Duration.ofSeconds(10);

    static LaterSteps of(Solution<String, String> solution, int[] drawn, Consumer<String> notes) {
        int horizon = solution.objective().horizon().orElse(0);
        if (horizon < 2 || solution.status() != Status.OPTIMAL) {
            return NONE;
        }
        int stride = Math.ceilDiv(horizon - 1, Math.clamp(MAX_CELLS / drawn.length, 1, MAX_STEPS));
        SortedMap<Integer, List<@Nullable String>> steps = new TreeMap<>();
        Solver<String, String> solver = Solver.of(solution.mdp(), solution.objective())
                .deadline(solution.deadline().within(MAX_TIME))
                .threads(solution.threads())
                .watchSteps((actions, step) -> {
                    if (step > 0 && (horizon - 1 - step) % stride == 0) {
                        steps.put(
                                step,
                                Arrays.stream(drawn)
                                        .<@Nullable String>mapToObj(actions::get)
                                        .toList());
                    }
                });
        boolean suits = !solution.objective().isSoft() && solution.mdp().isStored();
        // A solver may have had other models for its later steps.
        if (!suits
                || !Arrays.equals(
                        solution.finalValues()
                                .map(solver::finalValues)
                                .orElse(solver)
                                .solve()
                                .values(),
                        solution.values())) {
            notes.accept("There is no slider over the later steps. Save them with --save-steps FILE.");
            return NONE;
        }
        if (stride > 1) {
            notes.accept("The slider shows one step in " + stride + ".");
        }
        return new LaterSteps(steps);
    }
}
