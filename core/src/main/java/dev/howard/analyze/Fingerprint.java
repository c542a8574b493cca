package dev.howard.analyze;

import dev.howard.model.Mdp;
import dev.howard.sparse.Choices;
import dev.howard.sparse.Rows;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/**
 * Tells models apart, as saved work must. It guards against mistakes, and not against forgery.
 *
 * @hidden
 */
@SuppressWarnings("InvalidBlockTag") // Error Prone does not know the hidden tag.
public final class Fingerprint {
    private long hash = 1;

    private Fingerprint() {}

    /** A hash of the names, probabilities, rewards and labels, however they are stored and whatever file they came from. */
    public static long of(Mdp<?, ?> mdp) {
        return of(mdp, label -> true);
    }

    /** The same as if the model named no start, as saved work has it that was made before a reader knew of that. */
    public static long withoutStart(Mdp<?, ?> mdp) {
        return of(mdp, label -> !label.equals(Mdp.START));
    }

    private static long of(Mdp<?, ?> mdp, Predicate<String> labels) {
        Choices choices = mdp.choices();
        Rows endings = mdp.endings();
        long[] rows = IntStream.range(0, choices.rows.count)
                .mapToLong(row -> of(choices.rows, row))
                .toArray();
        Fingerprint all = new Fingerprint();
        mdp.states().forEach(all::addName);
        mdp.actions().forEach(all::addName);
        for (int state = 0; state <= choices.states; state++) {
            all.add(choices.firstPair[state]);
        }
        for (int pair = 0; pair < choices.pairs(); pair++) {
            all.add(mdp.actionIndexOfPair(pair));
            all.add(Double.doubleToLongBits(mdp.plainReward(pair)));
            all.add(rows[choices.row[pair]]);
            all.add(endings == null ? 0 : of(endings, pair));
        }
        mdp.labels().stream().filter(labels).sorted().forEach(label -> {
            all.addName(label);
            mdp.select(label).stream().forEach(all::add);
        });
        return all.hash;
    }

    private static long of(Rows rows, int row) {
        Fingerprint one = new Fingerprint();
        for (int k = rows.start[row]; k < rows.start[row + 1]; k++) {
            one.add(rows.column[k]);
            one.add(Double.doubleToLongBits(rows.probability[k]));
        }
        return one.hash;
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
