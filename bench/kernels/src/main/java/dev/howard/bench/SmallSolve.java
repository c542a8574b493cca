package dev.howard.bench;

import dev.howard.model.Mdp;
import dev.howard.model.Objective;
import dev.howard.solve.Solution;
import dev.howard.solve.Solver;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;

/** A warm call of the library, on a machine with ten degrees of wear. */
@State(Scope.Benchmark)
@Fork(1)
@Warmup(iterations = 3, time = 1)
@Measurement(iterations = 3, time = 1)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MICROSECONDS)
public class SmallSolve {
    private final Mdp<Integer, String> machine = Mdp.explore(0, (wear, actions) -> {
        actions.add("run").reward(10 - wear).to(wear, 0.7).to(Math.min(wear + 1, 9), 0.3);
        actions.add("replace").reward(-25).to(0, 1.0);
    });

    @Benchmark
    public Solution<Integer, String> solve() {
        return Solver.solve(machine, Objective.discounted(0.95));
    }
}
