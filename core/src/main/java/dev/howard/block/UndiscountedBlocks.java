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
import dev.howard.sparse.ProblemKind.Discounted;
import dev.howard.sparse.Range;

/**
 * Total and average reward by passes alone. The values {@code v} are corrected by discounted solves: each takes {@code v}
 * {@linkplain dev.howard.certify.Shaping out of the problem}, and solves what is left with a slight damping {@code d}. That
 * shrinks the residual by about {@code d} times the steps that the process needs to end, or to mix. The proofs look only at the
 * undiscounted residual {@code T v - v}:
 *
 * <ul>
 *   <li>In a set of states that the process does not leave, its gain lies between the least and the greatest residual (Odoni,
 *       1969). For all states, that bounds the average reward. For fewer, it shows what a model lacks.
 *   <li>If the residual is below {@code e} in size when {@code e} is added to each reward, then without that bonus a backup lowers
 *       {@code v} in every state. So {@code v} lies above the optimal sum, and a policy that does not end loses without limit.
 *       With {@code -e}, the policy's backup raises {@code v}, which so lies below what it earns.
 * </ul>
 */
final class UndiscountedBlocks {
    private static final double FIRST_DAMPING = 1e-4;
    private static final double LEAST_DAMPING = 1e-13;

    /** If a correction leaves more of the residual than this, the next has less damping. */
    private static final double MOST_LEFT = 0.25;

    /** A correction is asked to leave no less of the residual than this. */
    private static final double LEAST_LEFT = 1e-3;

    /** The first bonus, over the tolerance times a reward. The bounds are about as wide as the bonus times the steps taken. */
    private static final double FIRST_BONUS = 1e-3;

    private static final int MOST_BONUSES = 3;

    private final BlockSolver solver;
    private final Cluster cluster;
    private final Run run;
    private double damping = FIRST_DAMPING;

    /** The size of the largest value, and the least residual that doubles of that size allow. */
    private double largest;

    private double resolution;

    /** Of the last correction: the size of the residual before it, and what its values have in common. */
    private double distanceBefore = Double.POSITIVE_INFINITY;

    private double common;

    /** Whether less damping would be of no use. */
    private boolean isLastTry;

    UndiscountedBlocks(BlockSolver solver) {
        this.solver = solver;
        cluster = solver.cluster();
        run = solver.run();
    }

    /** Returns the {@linkplain Tolerance#excess excess} of the answer. */
    double average() {
        Tolerance tolerance = solver.tolerance();
        SpanRule rule = new SpanRule(new ProblemKind.Average(), tolerance);
        while (true) {
            rule.observe(measure(0, rule.tie(0), -common));
            Range gain = rule.residual().proven();
            if (rule.isMet() || rule.distance() <= resolution || !mayGoOn(gain.radius())) {
                return cluster.change(block -> block.withGain(gain, tolerance)).excess();
            }
            double margin = gain.radius() / 3;
            if (isSlow(gain.radius())
                    && margin > rule.target() / 2
                    && hasTrap(Work.LOW_TRAP, gain.middle() - margin)
                    && hasTrap(Work.HIGH_TRAP, gain.middle() + margin)) {
                throw new NeedsWholeModel(
                        "one gain for all states, and here the best gain depends on where the process starts");
            }
            correct(gain.radius(), rule.target(), -gain.low());
        }
    }

    /** Returns the {@linkplain Tolerance#excess excess} of the answer. */
    double shortestPath() {
        double reward = measure(0, 0, 0).change().size();
        double excess = solver.conclude(UniformBounds.NONE, 0);
        double bonus = FIRST_BONUS * solver.tolerance().relative() * (reward > 0 ? reward : 1);
        for (int attempt = 0; attempt < MOST_BONUSES && excess > 1 && bonus > 0 && !run.mustStop(); attempt++) {
            // The lower bound holds for a policy that ends, which only the upper one shows.
            UniformBounds above = prove(Side.UPPER, bonus);
            excess = solver.conclude(above, largest / 4);
            if (above.equals(UniformBounds.NONE) || run.mustStop()) {
                break;
            }
            excess = solver.conclude(prove(Side.LOWER, bonus), largest / 4);
            bonus = bonus > 8 * resolution ? bonus / Math.min(1e6, 4 * excess) : 0;
        }
        return excess;
    }

    /** Bounds on one side of what the values lack: the rounding of their last backup, or none. */
    private UniformBounds prove(Side side, double leastBonus) {
        cluster.change(block -> block.narrowing(side));
        distanceBefore = Double.POSITIVE_INFINITY;
        for (double bonus = leastBonus; ; ) {
            Residual residual = measure(side.sign() * bonus, bonus / 16, 0);
            double distance = residual.proven().size();
            if (distance < bonus) {
                return new UniformBounds(0, 1.01 * (residual.forgone() + residual.noise()));
            }
            if (!mayGoOn(distance)) {
                return UniformBounds.NONE;
            }
            // The residual of a state that, but for the bonus, loses next to nothing at each step.
            double slightLoss = side.sign() * bonus - bonus / 2;
            if (isSlow(distance) && hasTrap(Work.LOW_TRAP, slightLoss)) {
                throw new NeedsWholeModel(
                        "a policy that ends the process from every state, and from some state none does");
            }
            if (isSlow(distance) && hasTrap(Work.HIGH_TRAP, slightLoss)) {
                throw new NeedsWholeModel(
                        "every policy to end or to lose without limit, and one can go on for ever without losing; mark a goal that only stays put as terminal");
            }
            bonus = Math.max(bonus, 8 * resolution);
            correct(distance, bonus / 2, side.sign() * bonus);
        }
    }

    /** Adds the last correction and a shift to the values, and makes an undiscounted pass with a bonus on each reward. */
    private Residual measure(double bonus, double tie, double shift) {
        largest = cluster.change(block -> block.corrected(shift)).values().size();
        Residual residual = solver.step(Work.MEASURE, tie, bonus).residual();
        resolution = 4 * (Math.ulp(largest) + residual.noise());
        return residual;
    }

    private boolean isSlow(double distance) {
        return distance > MOST_LEFT * distanceBefore;
    }

    private boolean mayGoOn(double distance) {
        return Double.isFinite(distance) && !run.mustStop() && !(isSlow(distance) && isLastTry);
    }

    /** Whether there is a {@linkplain Work#LOW_TRAP trap} for a level of the last measured residual. */
    private boolean hasTrap(Work kind, double level) {
        cluster.change(BlockIterate::fromZero);
        BlockReport report;
        try {
            do {
                report = solver.step(kind, 0, level);
            } while (report.changed() > 0);
        } catch (Run.Abandoned _) {
            return false;
        }
        return report.values().low() == 0;
    }

    /** Solves for a correction, which is to shrink a residual of some size to a target. */
    private void correct(double distance, double target, double bonus) {
        damping = isSlow(distance) ? damping / 10 : damping;
        distanceBefore = distance;
        cluster.change(BlockIterate::fromZero);
        ProblemKind kind = new Discounted(1 - damping, damping);
        SpanRule rule = SpanRule.within(Math.max(target / 2, LEAST_LEFT * distance), kind);
        BlockOperator operator = new BlockOperator(solver, kind, new Perturbation(bonus, damping));
        if (damping < FIRST_DAMPING) {
            // Plain steps may need about 1 / damping. Values cross the model in about one step for each block.
            operator.acceleration.mostIdleSteps = 300 + 10 * cluster.blocks();
        }
        double middle = operator.iterate(rule).backup().middle();
        isLastTry = operator.acceleration.hasGivenUp || damping <= LEAST_DAMPING;
        common = Double.isFinite(middle) ? middle : 0;
    }
}
