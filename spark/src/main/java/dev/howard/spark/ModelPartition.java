package dev.howard.spark;

import dev.howard.block.BlockProblem;
import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;

/** What a partition keeps of the model: its block, and where the values of its border come from. */
final class ModelPartition implements Serializable {
    private static final long serialVersionUID = 1L;

    final int number;
    final BlockProblem<String> problem;

    /** The names of its own states, where the source cannot make them again; else none. */
    final List<String> names;

    /** By owner, the states of the window whose values come from there. */
    final Map<Integer, int[]> border = new TreeMap<>();

    /** By owner, the same states as that knows them. */
    final Map<Integer, StateRequest> requests = new TreeMap<>();

    /** Some states of another partition. */
    interface StateRequest extends Serializable {
        /** Their places among its own. */
        int[] placesIn(ModelPartition owner);
    }

    /** Both functions take the {@linkplain dev.howard.sparse.Window#numbers() numbers} of states in the border. */
    ModelPartition(
            int number,
            BlockProblem<String> problem,
            List<String> names,
            IntUnaryOperator owner,
            Function<int[], StateRequest> request) {
        this.number = number;
        this.problem = problem;
        this.names = names;
        problem.reserve();
        int[] numbers = problem.window.numbers();
        Map<Integer, IntStream.Builder> places = new TreeMap<>();
        IntStream.concat(
                        IntStream.range(0, problem.window.first()),
                        IntStream.range(problem.window.first() + problem.window.count(), numbers.length))
                .forEach(state -> places.computeIfAbsent(owner.applyAsInt(numbers[state]), from -> IntStream.builder())
                        .add(state));
        places.forEach((from, builder) -> {
            int[] states = builder.build().toArray();
            border.put(from, states);
            requests.put(
                    from,
                    request.apply(
                            Arrays.stream(states).map(state -> numbers[state]).toArray()));
        });
    }
}
