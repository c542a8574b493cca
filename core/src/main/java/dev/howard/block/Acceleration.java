package dev.howard.block;

import dev.howard.block.BlockStep.Work;
import dev.howard.certify.Residual;
import dev.howard.iterate.StallDetector;
import dev.howard.iterate.StoppingRule;
import dev.howard.sparse.ProblemKind;
import java.util.ArrayList;
import java.util.List;

/**
 * Chooses each step of the blocks from the progress so far. Single backups serve while they shrink the residual fast. After that
 * each block is solved in every step, which is the block Jacobi method, and {@link Anderson} mixes the steps. If mixing gets
 * nowhere, plain steps take over until they have done better: they are a contraction, so they will.
 */
final class Acceleration {
    /** Backups go on while so many of them shrink the residual to this share. */
    private static final int BACKUPS_JUDGED = 4;

    private static final double MOST_LEFT_BY_BACKUPS = 0.3;

    /** So many steps without a new low end mixing; near the noise, so many more end the run. */
    private static final int MOST_IDLE_STEPS = 25;

    /** A move must shrink to this share of the least so far, to count as a new low. */
    private static final double PROGRESS = 0.98;

    Work work = Work.BACK_UP;
    AndersonWeights start = AndersonWeights.last(0);

    /** The most steps in a row that got no nearer. */
    int longestIdle;

    private final ProblemKind kind;
    private final Anderson anderson;
    private final List<Double> distances = new ArrayList<>();
    private StallDetector mixed = new StallDetector(PROGRESS);
    private StallDetector plain = new StallDetector();
    private boolean wantsSolving;

    Acceleration(ProblemKind kind, int depth) {
        this.kind = kind;
        this.anderson = new Anderson(depth);
    }

    /** Forgets the steps so far, because those to come solve another problem. */
    void restart() {
        anderson.clear();
        distances.clear();
        start = AndersonWeights.last(start.shift);
        mixed = new StallDetector(PROGRESS);
        plain = new StallDetector();
    }

    /** Ends the single backups, however fast they are. */
    void solveFromNowOn() {
        wantsSolving = true;
    }

    /** Takes in a step, and chooses the next. */
    void observe(BlockReport report) {
        if (work == Work.SOLVE) {
            mix(report.products);
            return;
        }
        double distance = report.residual.change().radius();
        distances.add(distance);
        int earlier = distances.size() - 1 - BACKUPS_JUDGED;
        if (wantsSolving || (earlier >= 0 && distance >= MOST_LEFT_BY_BACKUPS * distances.get(earlier))) {
            // From MacQueen's lower bound. From above, two blocks would each send the process to the other,
            // and their values would fall by only one reward in each step.
            work = Work.SOLVE;
            start = AndersonWeights.last(
                    kind.discount() / kind.leak() * report.residual.change().low());
        }
    }

    private void mix(double[] products) {
        double moved = products[products.length - 1];
        mixed.observe(moved);
        longestIdle = Math.max(longestIdle, mixed.idle());
        if (mixed.idle() < MOST_IDLE_STEPS) {
            start = anderson.next(products);
            plain = new StallDetector();
        } else {
            anderson.clear();
            start = AndersonWeights.last(0);
            plain.observe(moved);
        }
    }

    /** Whether rounding has brought the steps to a halt. */
    boolean isStalled(Residual residual) {
        return !residual.isFinite()
                || (plain.idle() >= MOST_IDLE_STEPS
                        && residual.change().radius() <= StoppingRule.MOST_NOISE_GROWTH * residual.noise());
    }
}
