package dev.howard.block;

import dev.howard.block.BlockStep.Work;
import dev.howard.certify.Residual;
import dev.howard.iterate.StallDetector;
import dev.howard.iterate.StoppingRule;
import dev.howard.sparse.ProblemKind;
import dev.howard.sparse.Range;
import java.util.ArrayList;
import java.util.List;

/**
 * Chooses each step of the blocks from the progress so far. Single backups serve while they shrink the residual fast. After that
 * each block is solved in every step, which is the block Jacobi method, and {@link Anderson} mixes the steps. Mixing waits while many actions change, since it would blur the front along which they do. If mixing gets
 * nowhere, plain steps take over until they have done better: they are a contraction, so they will.
 */
final class Acceleration {
    /** Backups go on while so many of them shrink the residual to this share. */
    private static final int BACKUPS_JUDGED = 4;

    private static final double MOST_LEFT_BY_BACKUPS = 0.3;

    /** So many steps without a new low end mixing; near the noise, so many more end the run. */
    private static final int MOST_IDLE_MIXTURES = 25;

    /** A move must shrink to this share of the least so far, to count as a new low. */
    private static final double PROGRESS = 0.98;

    Work work = Work.BACK_UP;
    Anderson.Weights start = Anderson.Weights.last(0);

    /** After so many steps in a row that got no nearer, it counts as stalled. */
    int mostIdleSteps = Integer.MAX_VALUE;

    boolean hasGivenUp;

    /** Ends the single backups, however fast they are. */
    boolean wantsSolving;

    private final ProblemKind kind;
    private final int blocks;
    private final Anderson anderson;
    private final List<Double> distances = new ArrayList<>();
    private StallDetector mixed = new StallDetector(PROGRESS);
    private StallDetector plain = new StallDetector();

    /** How many more steps may go unmixed because actions change: enough for a change to cross all blocks, and to return. */
    private int unmixedSteps;

    Acceleration(ProblemKind kind, int blocks, int depth) {
        this.blocks = blocks;
        unmixedSteps = 2 * blocks;
        this.kind = kind;
        this.anderson = new Anderson(depth);
    }

    /** Forgets the steps so far, because those to come solve another problem. */
    void restart() {
        anderson.clear();
        distances.clear();
        start = Anderson.Weights.last(start.shift());
        mixed = new StallDetector(PROGRESS);
        plain = new StallDetector();
    }

    /** Takes in a step, and chooses the next. */
    void observe(BlockReport report) {
        if (work == Work.SOLVE) {
            mix(report);
            return;
        }
        Range change = report.residual().change();
        distances.add(change.radius());
        int earlier = distances.size() - 1 - BACKUPS_JUDGED;
        if (wantsSolving || (earlier >= 0 && change.radius() >= MOST_LEFT_BY_BACKUPS * distances.get(earlier))) {
            work = Work.SOLVE;
            start = fromBelow(change);
        }
    }

    private void mix(BlockReport report) {
        if (report.changed() > blocks && unmixedSteps > 0) {
            unmixedSteps--;
            anderson.clear();
            start = Anderson.Weights.last(0);
            return;
        }
        double moved = report.products()[report.products().length - 1];
        mixed.observe(moved);
        hasGivenUp |= mixed.idle() >= mostIdleSteps;
        if (mixed.idle() < MOST_IDLE_MIXTURES) {
            start = anderson.next(report.products());
            plain = new StallDetector();
        } else {
            anderson.clear();
            // Mixing may have overshot: all values then fall, while states switch from one border to another.
            Range change = report.residual().change();
            boolean overshot = mixed.idle() == MOST_IDLE_MIXTURES + 5
                    && report.changed() > 0
                    && change.high() < -0.01 * change.low();
            start = overshot ? fromBelow(change) : Anderson.Weights.last(0);
            plain.observe(moved);
        }
    }

    /**
     * MacQueen's lower bound. From above, two blocks would each send the process to the other, and their values would fall by only
     * one reward in each step.
     */
    private Anderson.Weights fromBelow(Range change) {
        return Anderson.Weights.last(kind.discount() / kind.leak() * change.low());
    }

    /** Whether rounding has brought the steps to a halt, or they have given up. */
    boolean isStalled(Residual residual) {
        return hasGivenUp
                || !residual.isFinite()
                || (plain.idle() >= MOST_IDLE_MIXTURES
                        && residual.change().radius() <= StoppingRule.MOST_NOISE_GROWTH * residual.noise());
    }
}
