package dev.howard.report;

import dev.howard.io.data.Answer;
import dev.howard.io.table.Layout;
import dev.howard.io.table.Layout.Axis;
import dev.howard.model.Mdp;
import dev.howard.model.Objective;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The states that the charts draw: all, or else those on an evenly thinned lattice. */
final class Sample {
    private static final int MAX_POINTS = 2_000;
    private static final int MAX_LEVELS = 400;

    /** A drawn state takes a number for each axis, its action and its value. */
    private static final int MAX_NUMBERS = 160_000;

    /** Thinning an axis further would leave nothing to see. */
    private static final int MIN_LEVELS = 8;

    // Labels that say what an ending is, where the objective does not.
    private static final Set<String> GOALS = Set.of("goal", "target", "win", "won");
    private static final Set<String> HAZARDS =
            Set.of("hazard", "hole", "trap", "pit", "cliff", "fail", "failed", "lost", "ruin");

    /** Their numbers in the model. */
    final int[] states;

    private final List<Axis> axes;
    private final int[] stride;

    Sample(List<Axis> axes, int count) {
        this.axes = axes;
        int mostLevels = axes.size() == 1 ? MAX_POINTS : MAX_LEVELS;
        int mostStates = MAX_NUMBERS / (axes.size() + 2);
        stride = axes.stream()
                .mapToInt(axis -> 1 + (axis.levels().size() - 1) / mostLevels)
                .toArray();
        while (onLattice(count).count() > mostStates && levelsLeft(finest()) > MIN_LEVELS) {
            int axis = finest();
            stride[axis] += 1 + stride[axis] / 4;
        }
        states = onLattice(count).limit(mostStates).toArray();
    }

    /** For each axis, the levels that are drawn, and where among them each drawn state is. */
    List<Map<String, Object>> axes() {
        return axes.stream().map(this::describe).toList();
    }

    /** By place in the sample, the label of a state in which the process is over, and whether it is a goal or a hazard. A large map has no room for them. */
    Map<Integer, Map<String, String>> endings(Mdp<String, String> mdp, Objective objective) {
        Map<Integer, Map<String, String>> endings = new TreeMap<>();
        if (states.length <= MAX_POINTS) {
            objective.target().ifPresent(label -> mark(mdp.select(label), label, "goal", endings));
            objective.avoid().ifPresent(label -> mark(mdp.select(label), label, "hazard", endings));
            for (String label : mdp.labels()) {
                BitSet members = label.equals(Mdp.START) ? new BitSet() : mdp.select(label);
                Arrays.stream(states)
                        .filter(state -> members.get(state)
                                && !mdp.isTerminal(mdp.states().get(state)))
                        .forEach(members::clear);
                mark(
                        members,
                        label,
                        GOALS.contains(label) ? "goal" : HAZARDS.contains(label) ? "hazard" : "end",
                        endings);
            }
        }
        return endings;
    }

    private void mark(BitSet members, String label, String kind, Map<Integer, Map<String, String>> endings) {
        places(members).forEach(k -> endings.putIfAbsent(k, Map.of("label", Script.clip(label), "kind", kind)));
    }

    /** The places of the states that the process starts in, unless they are many. */
    Stream<Integer> starts(Answer answer) {
        Mdp<String, String> mdp = answer.solution().mdp();
        BitSet members = new BitSet();
        (answer.starts().isEmpty() ? mdp.starts() : answer.starts()).forEach(state -> members.set(mdp.indexOf(state)));
        return members.cardinality() > Math.max(1, states.length / 4) ? Stream.empty() : places(members);
    }

    private Stream<Integer> places(BitSet members) {
        return IntStream.range(0, states.length)
                .filter(k -> members.get(states[k]))
                .boxed();
    }

    private Map<String, Object> describe(Axis axis) {
        int[] used = Arrays.stream(states).map(axis::level).distinct().sorted().toArray();
        List<String> levels = Arrays.stream(used).mapToObj(axis.levels()::get).toList();
        return Map.of(
                "name", Script.clip(axis.name()),
                "levels", levels.stream().map(Script::clip),
                "isNumeric", Layout.areNumbers(levels),
                "runsDown", axis.runsDown(),
                "at", Arrays.stream(states).mapToObj(state -> Arrays.binarySearch(used, axis.level(state))));
    }

    /** The lattice goes through the first state, so it is never empty. */
    private IntStream onLattice(int count) {
        return IntStream.range(0, count).filter(state -> {
            for (int k = 0; k < stride.length; k++) {
                if ((axes.get(k).level(state) - axes.get(k).level(0)) % stride[k] != 0) {
                    return false;
                }
            }
            return true;
        });
    }

    private int finest() {
        return IntStream.range(0, stride.length)
                .boxed()
                .max(Comparator.comparingInt(this::levelsLeft))
                .orElseThrow();
    }

    private int levelsLeft(int axis) {
        return axes.get(axis).levels().size() / stride[axis];
    }
}
