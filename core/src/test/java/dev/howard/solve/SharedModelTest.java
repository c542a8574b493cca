package dev.howard.solve;

import static org.assertj.core.api.Assertions.assertThat;

import dev.howard.model.Mdp;
import dev.howard.model.Objective;
import dev.howard.model.Policy;
import dev.howard.oracle.Families;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

final class SharedModelTest {
    private interface Job extends Function<Mdp<Integer, Integer>, Solution<Integer, Integer>> {}

    private static final Objective DISCOUNTED = Objective.discounted(0.99);

    private static final List<Job> JOBS = List.of(
            mdp -> Solver.solve(mdp, DISCOUNTED),
            mdp -> Solver.solve(mdp, DISCOUNTED.minimizing()),
            mdp -> Solver.solve(mdp, Objective.average()),
            mdp -> Solver.solve(mdp, Objective.reach("0")),
            mdp -> Solver.solve(mdp, Objective.total().within(20)),
            mdp -> Solver.of(mdp, DISCOUNTED).evaluate(Policy.uniform()),
            mdp -> Solver.of(mdp, DISCOUNTED).improve(Policy.uniform()).after());

    /** The shared model is fresh, so that the threads also meet in whatever it computes on first use. */
    @ParameterizedTest
    @EnumSource
    void threadsThatShareAModelGetWhatEachWouldAlone(Families family) throws Exception {
        Mdp<Integer, Integer> shared = family.mdp();
        List<Job> twice = Stream.of(JOBS, JOBS).flatMap(List::stream).toList();
        CyclicBarrier start = new CyclicBarrier(twice.size());
        ExecutorService threads = Executors.newCachedThreadPool();
        List<Future<Solution<Integer, Integer>>> together = new ArrayList<>();
        for (Job job : twice) {
            together.add(threads.submit(() -> {
                start.await();
                return job.apply(shared);
            }));
        }
        threads.shutdown();
        Mdp<Integer, Integer> own = family.mdp();
        List<Solution<Integer, Integer>> alone =
                JOBS.stream().map(job -> job.apply(own)).toList();
        for (int k = 0; k < twice.size(); k++) {
            assertThat(together.get(k).get().entries())
                    .isEqualTo(alone.get(k % JOBS.size()).entries());
        }
    }
}
