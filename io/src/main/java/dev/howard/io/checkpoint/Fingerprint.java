package dev.howard.io.checkpoint;

import dev.howard.model.Mdp;
import dev.howard.model.NumberedMdp;
import dev.howard.store.Branches;
import dev.howard.store.IndexedMdp;
import java.util.Arrays;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Tells models apart, as saved work must. It guards against mistakes, and not against forgery.
 */
final class Fingerprint {
    private long hash = 1;

    private Fingerprint() {}

    /** A hash of the names, probabilities, rewards and labels, however they are stored and whatever file they came from. */
    static long of(Mdp<?, ?> mdp) {
        return of(mdp, label -> true);
    }

    /** The same for all of its steps, and with what its form adds: all that bounds rest on. */
    static long inFull(Mdp<?, ?> mdp) {
        Fingerprint all = new Fingerprint();
        all.addName(mdp.form());
        for (int step = 0; step < mdp.steps().orElse(1); step++) {
            IndexedMdp<?, ?> model = IndexedMdp.of(mdp.atStep(step));
            all.add(of(model));
            all.addAll(Arrays.copyOf(model.choices().reward, model.choices().pairs()));
            Branches branches = model.branches();
            if (branches != null) {
                Arrays.stream(branches.place()).forEach(all::add);
                Stream.of(branches.weight(), branches.detail(), branches.reward())
                        .filter(Objects::nonNull)
                        .forEach(all::addAll);
            }
        }
        return all.hash;
    }

    /** The same as if the model named no start, as saved work has it that was made before a reader knew of that. */
    static long withoutStart(Mdp<?, ?> mdp) {
        return of(mdp, label -> !label.equals(Mdp.START));
    }

    private static long of(Mdp<?, ?> mdp, Predicate<String> labels) {
        NumberedMdp numbered = mdp.numbered();
        long[] steps = new long[numbered.distributions()];
        boolean hasEndings = IndexedMdp.of(mdp).entered().length > 0;
        Fingerprint all = new Fingerprint();
        mdp.states().forEach(all::addName);
        mdp.actions().forEach(all::addName);
        for (int state = 0; state <= numbered.states(); state++) {
            all.add(numbered.firstPair(state));
        }
        for (int pair = 0; pair < numbered.firstPair(numbered.states()); pair++) {
            int row = numbered.distribution(pair);
            steps[row] = steps[row] != 0 ? steps[row] : of(numbered, pair, 0, numbered.steps(pair));
            all.add(numbered.action(pair));
            all.add(Double.doubleToLongBits(IndexedMdp.of(mdp).plainReward(pair)));
            all.add(steps[row]);
            all.add(hasEndings ? of(numbered, pair, numbered.steps(pair), numbered.outcomes(pair)) : 0);
        }

        mdp.labels().stream().filter(labels).sorted().forEach(label -> {
            all.addName(label);
            mdp.select(label).stream().forEach(all::add);
        });
        return all.hash;
    }

    /** The hash of some outcomes of a pair. An ending in no state is left out. */
    private static long of(NumberedMdp mdp, int pair, int from, int to) {
        Fingerprint one = new Fingerprint();
        for (int k = from; k < to && mdp.next(pair, k) != NumberedMdp.NOWHERE; k++) {
            one.add(mdp.next(pair, k));
            one.add(Double.doubleToLongBits(mdp.probability(pair, k)));
        }
        return one.hash;
    }

    private void addAll(double[] numbers) {
        Arrays.stream(numbers).mapToLong(Double::doubleToLongBits).forEach(this::add);
    }

    private void addName(Object name) {
        name.toString().chars().forEach(this::add);
        add(-1);
    }

    private void add(long part) {
        hash = (hash + part) * 0x9E3779B97F4A7C15L;
        hash ^= hash >>> 29;
    }
}
