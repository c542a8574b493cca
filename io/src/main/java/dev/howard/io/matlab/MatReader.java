package dev.howard.io.matlab;

import dev.howard.io.base.ArrayNames;
import dev.howard.io.base.Axes;
import dev.howard.io.base.Input;
import dev.howard.io.base.Numerals;
import dev.howard.io.base.RoundedSums;
import dev.howard.io.data.Model;
import dev.howard.io.data.ReadOptions;
import dev.howard.model.Faults;
import dev.howard.model.ModelException;
import dev.howard.store.IndexedBuilder;
import dev.howard.store.TransitionBuffer;
import dev.howard.store.TransitionSink;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import us.hebi.matlab.mat.format.BufferAllocator;
import us.hebi.matlab.mat.format.Mat5;
import us.hebi.matlab.mat.types.Array;
import us.hebi.matlab.mat.types.Cell;
import us.hebi.matlab.mat.types.MatFile;
import us.hebi.matlab.mat.types.Matrix;
import us.hebi.matlab.mat.types.Source;
import us.hebi.matlab.mat.types.Sources;
import us.hebi.matlab.mat.types.Struct;

/** Reads P, R and a discount as MDPtoolbox has them, from a MAT-file of level 5, which is what save -v6 and -v7 write. */
public final class MatReader {
    /** The variables of the file or, if it has P only as a field of a structure, that structure's fields. */
    private final Map<String, Array> variables = new LinkedHashMap<>();

    private final Set<String> read = new HashSet<>();
    private final List<String> notes = new ArrayList<>();

    /** A reward that depends on the next state, or on nothing but the state and the action. */
    @FunctionalInterface
    private interface RewardFunction {
        double of(int state, int action, int next);
    }

    /** Room for the arrays, within the limit on the heap, and no more than a file of some size can unpack to. */
    private record BoundedAllocator(long packed) implements BufferAllocator {
        /** Deflate cannot pack tighter. */
        private static final int MAX_PACKING_RATIO = 1032;

        @Override
        public ByteBuffer allocate(int bytes) {
            if (bytes > MAX_PACKING_RATIO * packed) {
                throw new ModelException("an array claims more numbers than the file can hold; save it again");
            }
            return ByteBuffer.allocate(bytes);
        }

        @Override
        public void release(ByteBuffer buffer) {}
    }

    private MatReader(MatFile file) {
        file.getEntries().forEach(entry -> variables.put(entry.getName(), entry.getValue()));
        List<String> models = variables.keySet().stream()
                .filter(name -> variables.get(name) instanceof Struct struct
                        && struct.getNumElements() == 1
                        && struct.getFieldNames().contains("P"))
                .toList();
        if (!variables.containsKey("P")
                && models.size() == 1
                && variables.remove(models.get(0)) instanceof Struct struct) {
            struct.getFieldNames().forEach(name -> variables.put(name, struct.get(name)));
        }
    }

    public static Model read(Path file, ReadOptions options) throws IOException {
        Files.newInputStream(file).close();
        return Input.parse("MAT", () -> {
            try (Source source = Sources.openStreamingFile(file.toFile());
                    MatFile content = Mat5.newReader(source)
                            .setBufferAllocator(new BoundedAllocator(Files.size(file)))
                            .readMat()) {
                return new MatReader(content).build(options);
            }
        });
    }

    private Model build(ReadOptions options) throws IOException {
        boolean costs = options.costs() || (variables.containsKey("minimize") && scalar("minimize") != 0);
        Array given = variable("P");
        Axes axes = given instanceof Cell ? Axes.SSA : axes(Slices.real("P", given));
        Slices moves = new Slices("P", given, axes);
        Array earned = variable("R");
        boolean byOutcome = earned instanceof Cell
                || earned.getNumDimensions() == 3
                || (moves.actions == 1
                        && moves.states > 1
                        && Slices.shape(earned).equals(List.of((long) moves.states, (long) moves.states, 1L)));
        RewardFunction rewards = byOutcome ? byOutcome(earned, moves, axes) : byPair(Slices.real("R", earned), moves);
        TransitionBuffer buffer = new TransitionBuffer();
        for (int state = 0; state < moves.states; state++) {
            for (int action = 0; action < moves.actions; action++) {
                // An outcome that never happens, so that a pair without any is seen.
                buffer.add(
                        state,
                        action,
                        state,
                        0,
                        byOutcome ? 0 : rewards.of(state, action, state),
                        /* terminal= */ false,
                        TransitionSink.EXACT,
                        0);
            }
        }
        for (int k = 0; k < moves.actions; k++) {
            int action = k;
            int type = moves.type(action);
            moves.forEach(action, (state, next, probability) -> {
                double reward = rewards.of(state, action, next);
                // An infinite reward removes the action, whatever its probabilities are.
                buffer.add(
                        state,
                        action,
                        next,
                        Double.isInfinite(reward) ? 0 : probability,
                        reward,
                        /* terminal= */ false,
                        type,
                        0);
            });
        }
        IndexedBuilder<String, String> builder = new IndexedBuilder<>(
                Numerals.names(() -> moves.states), Numerals.names(() -> moves.actions), new Faults());
        builder.costs(costs);
        builder.sums(new RoundedSums(options.normalize()));
        builder.expect(buffer.choiceCount(), buffer.size());
        buffer.replay(builder);
        Model model = Model.of(builder.build(options.exits()), costs);
        Optional<String> discount = ArrayNames.discount(variables.keySet());
        return (discount.isPresent() ? model.discounted(scalar(discount.get())) : model)
                .noting("states and actions are numbered from 0, where MATLAB counts from 1")
                .noting(notes)
                .noting(ArrayNames.notes(variables.keySet(), read))
                .noting(builder.sums().notes());
    }

    private Axes axes(Matrix cube) throws IOException {
        List<Long> shape = Slices.shape(cube);
        int size = cube.getNumRows();
        int[] done = {0};
        return Axes.SSA.decide(
                "P",
                shape,
                () -> {
                    int k = done[0]++;
                    return cube.getDouble(k / (size * size) + k / size % size * size + k % size * size * size);
                },
                notes::add);
    }

    private static RewardFunction byOutcome(Array array, Slices moves, Axes axes) {
        Slices rewards = new Slices("R", array, array instanceof Cell ? Axes.SSA : axes);
        List<Long> shape = Slices.shape(array);
        if (rewards.states != moves.states
                || rewards.actions != moves.actions
                || !(array instanceof Cell || (shape.size() == 3 && shape.get(axes.next) == moves.states))) {
            throw wrongShape(array, moves);
        }
        return rewards::get;
    }

    private static RewardFunction byPair(Matrix matrix, Slices moves) {
        if (matrix.getNumDimensions() == 2
                && matrix.getNumRows() == moves.states
                && matrix.getNumCols() == moves.actions) {
            return (state, action, next) -> matrix.getDouble(state, action);
        }
        boolean column = matrix.getNumCols() == 1;
        if (matrix.getNumElements() == moves.states && (column || matrix.getNumRows() == 1)) {
            return (state, action, next) -> matrix.getDouble(column ? state : 0, column ? 0 : state);
        }
        throw wrongShape(matrix, moves);
    }

    private static ModelException wrongShape(Array rewards, Slices moves) {
        return new ModelException("R has the shape " + Arrays.toString(rewards.getDimensions())
                + ", but must be (S, A), a vector of S, or as P is; S is " + moves.states + " and A is "
                + moves.actions);
    }

    private Array variable(String name) {
        Array array = variables.get(name);
        if (array == null) {
            throw new ModelException("the variable " + name + " is missing; a model needs P and R, and the file has "
                    + ArrayNames.some(variables.keySet()));
        }
        read.add(name);
        return array;
    }

    private double scalar(String name) {
        Matrix matrix = Slices.real(name, variable(name));
        if (matrix.getNumElements() != 1) {
            throw new ModelException(name + " must be one number");
        }
        return matrix.getDouble(0, 0);
    }
}
