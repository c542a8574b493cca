package dev.howard.evaluate;

import static dev.howard.sparse.Choices.NONE;

import dev.howard.graph.Graph;
import dev.howard.sparse.Vectors;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * A cycle of multilevel aggregation, on the right. It sweeps forwards, has the system of the {@link Aggregates} correct
 * what is left by one or two such cycles of its own, and sweeps back.
 */
final class Multilevel implements Preconditioned {
    /** In sweeps. */
    static final int COST_OF_BUILDING = 20;

    /** A correction that is the same throughout a group falls short, and is stretched by this. */
    private static final double STRETCH = 1.2;

    /** All visits to a level take at most this share of the work that the level above was allowed. */
    private static final double MOST_WORK_SHARE = 0.7;

    private final Splitting system;

    // The solution before the sweep back, and after it.
    private final double[] before;
    private final double[] after;

    private final @Nullable Coarser coarser;
    private final double work;
    private final int cost;

    /** {@code allowed} is the work that the visits to the next level may take, for each visit to this one. */
    Multilevel(Chain chain, Splitting system, double allowed) {
        this.system = system;
        before = new double[system.states];
        after = new double[system.states];
        Aggregates groups = new Aggregates(chain, system);
        coarser = groups.count > 0 && groups.count < 0.9 * chain.states ? new Coarser(chain, groups, allowed) : null;
        work = chain.work + (coarser == null ? 0 : coarser.visits * coarser.level.work);
        cost = (int) Math.ceil(2 * work / chain.work);
    }

    @Override
    public void apply(double[] x, double[] out) {
        leave(x, after);
        system.inParts((part, from, to) -> Vectors.subtract(before, after, before, from, to));
        system.inParts((part, from, to) -> {
            System.arraycopy(x, from, out, from, to - from);
            system.entries[part].lower(before, out);
            system.entries[part].across(before, out);
        });
    }

    @Override
    public void leave(double[] y, double[] x) {
        system.inParts((part, from, to) -> {
            System.arraycopy(y, from, before, from, to - from);
            system.entries[part].lower(before, before);
        });
        if (coarser != null) {
            coarser.correct(x);
        }
        system.inParts((part, from, to) -> {
            System.arraycopy(y, from, x, from, to - from);
            system.entries[part].lower(before, x);
            system.entries[part].across(before, x);
            system.entries[part].upper(x, x);
        });
    }

    @Override
    public int cost() {
        return cost;
    }

    /** The next level, and the way to it and back. */
    private final class Coarser {
        final Multilevel level;
        final int visits;

        private final Aggregates groups;

        /** By group, what turns the sum of its members' residuals into its own. */
        private final double[] scale;

        private final double[] b;
        private final double[] image;
        private final double[] x;

        Coarser(Chain chain, Aggregates groups, double allowed) {
            this.groups = groups;
            int[] byState = Vectors.gather(groups.of, system.place);
            Graph members = Graph.grouping(byState, groups.count);
            Chain merged = ChainAggregation.merge(chain, byState, members, new double[0], system.pool);
            Splitting next = new Splitting(merged, system.pool);
            next.arrange(Vectors.identity(merged.states));
            next.load(merged);
            visits = 2 * merged.work <= allowed ? 2 : 1;
            level = new Multilevel(merged, next, MOST_WORK_SHARE * allowed / visits);
            scale = Vectors.tabulate(groups.count, group -> STRETCH / (members.degree(group) * next.diagonal[group]));
            b = new double[groups.count];
            image = new double[groups.count];
            x = new double[groups.count];
        }

        /** Corrects what the sweep forwards gave, with an array to spare. */
        void correct(double[] left) {
            system.inParts((part, from, to) -> {
                Arrays.fill(left, from, to, 0);
                system.entries[part].upper(before, left);
                system.entries[part].across(before, left);
                Arrays.fill(b, groups.first[part], groups.first[part + 1], 0);
                collect(left, from, to);
                Vectors.multiply(b, scale, b, groups.first[part], groups.first[part + 1]);
            });
            if (visits == 1) {
                level.leave(b, x);
            } else {
                level.apply(b, image);
                level.system.inParts((part, from, to) -> Vectors.subtract(b, image, b, from, to));
                level.leave(b, x);
                level.system.inParts((part, from, to) -> Vectors.add(x, 1, level.after, from, to));
            }
            system.inParts((part, from, to) -> spread(from, to));
        }

        private void collect(double[] left, int from, int to) {
            for (int i = from; i < to; i++) {
                if (groups.of[i] != NONE) {
                    b[groups.of[i]] += left[i] * system.diagonal[i];
                }
            }
        }

        private void spread(int from, int to) {
            for (int i = from; i < to; i++) {
                before[i] += groups.of[i] == NONE ? 0 : x[groups.of[i]];
            }
        }
    }
}
