package dev.howard.block;

import dev.howard.block.BlockStep.Perturbation;
import dev.howard.block.BlockStep.Work;
import dev.howard.certify.Residual;
import dev.howard.certify.Side;
import dev.howard.certify.Tolerance;
import dev.howard.certify.UniformBounds;
import dev.howard.iterate.SpanRule;
import dev.howard.run.Run;
import dev.howard.sparse.ProblemKind;
import dev.howard.sparse.Range;
import java.util.Locale;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Total and average reward by passes alone, with no graph analysis. The values {@code v} are corrected by discounted solves: each
 * takes {@code v} {@linkplain dev.howard.certify.Shaping out of the problem}, and solves what is left with a slight damping
 * {@code d}. That shrinks the residual by about {@code d} times the steps that the process needs to end, or to mix. The proofs
 * look only at the undiscounted residual {@code T v - v}:
 *
 * <ul>
 *   <li>The gain of every state lies between its least and its greatest entry (Odoni, 1969).
 *   <li>If it is below {@code e} in size when {@code e} is added to each reward, then without that bonus a backup lowers
 *       {@code v} in every state. So {@code v} lies above the optimal sum, and a policy that does not end loses without limit.
 *       With {@code -e}, the policy's backup raises {@code v}, which so lies below what it earns.
 * </ul>
 *
 * <p>A residual that will not shrink shows that the model is not of either kind.
 */
final class UndiscountedBlocks {
    private static final double FIRST_DAMPING = 1e-4;
    private static final double LEAST_DAMPING = 1e-12;

    /** If a correction leaves more of the residual than this, the next has a hundredth of the damping. */
    private static final double MOST_LEFT = 0.1;

    /** A correction is asked to leave no less of the residual than this. */
    private static final double LEAST_LEFT = 1e-5;

    /** The first bonus, over the tolerance times a reward. The bounds are about as wide as the bonus times the steps taken. */
    private static final double FIRST_BONUS = 1e-3;

    private static final int MOST_BONUSES = 3;

    private static final String SETTLING =
            "values that settle, and these do not: the gains differ, or a policy that never ends does not lose, or else the states are so far out of order that values cross the blocks too slowly";

    private final BlockSolver solver;
    private final Cluster cluster;
    private final Run run;
    private double damping = FIRST_DAMPING;

    /** The size of the largest value, and the least residual that doubles of that size allow. */
    private double largest;

    private double resolution;

    /** Of the last correction: the distance that it began with, whether it gave up, and what its values have in common. */
    private double distanceBefore = Double.POSITIVE_INFINITY;

    private boolean gaveUp;
    private double common;

    /** The range of the residual after the last correction that did not give up. */
    private @Nullable Range remaining;

    UndiscountedBlocks(BlockSolver solver) {
        this.solver = solver;
        this.cluster = solver.cluster;
        this.run = solver.run;
    }

    /** Returns the {@linkplain Tolerance#excess excess} of the answer. */
    double average() {
        Tolerance tolerance = solver.tolerance;
        SpanRule rule = new SpanRule(new ProblemKind.Average(), tolerance);
        Residual residual;
        do {
            residual = measure(0, rule.tie(0), -common);
            rule.observe(residual);
        } while (!rule.isMet()
                && rule.distance() > resolution
                && correct(
                        residual,
                        rule.distance(),
                        rule.target(),
                        -residual.change().low(),
                        UndiscountedBlocks::severalGains));
        Range gain = residual.proven();
        return cluster.change(block -> block.withGain(gain, tolerance)).excess;
    }

    /** Returns the {@linkplain Tolerance#excess excess} of the answer. */
    double shortestPath() {
        double reward = measure(0, 0, 0).change().size();
        double excess = solver.conclude(new UniformBounds(0, Double.POSITIVE_INFINITY), 0);
        double bonus = FIRST_BONUS * solver.tolerance.relative() * (reward > 0 ? reward : 1);
        for (int attempt = 0; attempt < MOST_BONUSES && excess > 1 && bonus > 0; attempt++) {
            for (Side side : Side.values()) {
                if (!run.mustStop()) {
                    excess = solver.conclude(prove(side, bonus), largest / 4);
                }
            }
            bonus = bonus > 8 * resolution ? bonus / Math.min(1e6, 4 * excess) : 0;
        }
        return excess;
    }

    /** Bounds on one side of what the values lack: the rounding of their last backup, or infinite. */
    private UniformBounds prove(Side side, double leastBonus) {
        cluster.change(block -> block.narrowing(side));
        distanceBefore = Double.POSITIVE_INFINITY;
        double bonus = Math.max(leastBonus, 8 * resolution);
        while (true) {
            Residual residual = measure(side.sign() * bonus, bonus / 16, 0);
            double distance = residual.proven().size();
            if (distance < bonus) {
                return new UniformBounds(0, 1.01 * (residual.forgone() + residual.noise()));
            }
            bonus = Math.max(bonus, 8 * resolution);
            if (!correct(residual, distance, bonus / 2, side.sign() * bonus, UndiscountedBlocks::noShortestPath)) {
                return new UniformBounds(0, Double.POSITIVE_INFINITY);
            }
        }
    }

    /** Adds the last correction and a shift to the values, and makes an undiscounted pass with a bonus on each reward. */
    private Residual measure(double bonus, double tie, double shift) {
        largest = cluster.change(block -> block.corrected(shift))
                .residual
                .backup()
                .size();
        Residual residual =
                cluster.step(new BlockStep(Work.MEASURE, tie, new Perturbation(bonus, 0), solver.tolerance)).residual;
        resolution = 4 * (Math.ulp(largest) + residual.noise());
        return residual;
    }

    /**
     * Solves for a correction, unless that is of no use. Returns whether it did.
     *
     * @param distance the size of the residual, which is to get below {@code target}
     * @param need says what the model lacks, from the range of a residual that will not shrink
     */
    private boolean correct(
            Residual residual, double distance, double target, double bonus, Function<Range, String> need) {
        if (!residual.isFinite() || run.mustStop()) {
            return false;
        }
        remaining = gaveUp || Double.isInfinite(distanceBefore) ? remaining : residual.change();
        if (distance > MOST_LEFT * distanceBefore) {
            if (gaveUp || damping < 2 * LEAST_DAMPING) {
                if (distance <= 2 * resolution) {
                    return false;
                }
                throw new NeedsWholeModel(
                        remaining != null && remaining.size() > MOST_LEFT * distanceBefore
                                ? need.apply(remaining)
                                : SETTLING);
            }
            damping /= 100;
        }
        distanceBefore = distance;
        ProblemKind kind = new ProblemKind.ShortestPath().damped(damping);
        // Values need about a step for each block to cross the model.
        BlockOperator operator = new BlockOperator(
                cluster, kind, new Perturbation(bonus, damping), solver.tolerance, run, 60 + 4 * cluster.blocks());
        SpanRule rule = SpanRule.within(Math.max(target / 2, LEAST_LEFT * distance), kind);
        double middle = BlockSchedule.iterate(operator, rule, run).backup().middle();
        common = Double.isFinite(middle) ? middle : 0;
        gaveUp = operator.hasGivenUp();
        return true;
    }

    private static String severalGains(Range residual) {
        return String.format(
                Locale.ROOT,
                "one gain for all states, and here the best gains differ by about %.2g",
                2 * residual.radius());
    }

    private static String noShortestPath(Range residual) {
        return -residual.low() > residual.high()
                ? "a policy that ends the process from every state, and from some state none does; mark a goal that only stays put as terminal"
                : "every policy to end or to lose without limit, and one can go on for ever without losing";
    }
}
