package dev.howard.block;

import dev.howard.block.BlockStep.Work;
import dev.howard.sparse.SparseProblem;
import java.util.ArrayList;
import java.util.List;

/**
 * Chooses each step from the progress so far. Single backups serve while they close MacQueen's bounds fast. After that
 * each block is solved in every step, and the steps are mixed. If mixing gets nowhere, plain steps take over until they
 * have done better: they are a contraction, so they will.
 */
final class Course {
    /** Backups go on while so many of them shrink the residual to this share. */
    private static final int JUDGED = 4;

    private static final double FAST = 0.3;

    /** So many steps without a new low end mixing; near the noise, so many more end the run. */
    private static final int PATIENCE = 25;

    /** Rounding errors can build up to about this many times those of one backup. */
    private static final double BUILD_UP = 0x1p20;

    private final SparseProblem problem;
    private final Anderson anderson;
    private final List<Double> distances = new ArrayList<>();

    Work work = Work.BACK_UP;
    AndersonWeights start = AndersonWeights.last(0);

    private double least = Double.POSITIVE_INFINITY;
    private double leastUnmixed;
    private int idle;
    private int idleUnmixed;

    Course(SparseProblem problem, int depth) {
        this.problem = problem;
        this.anderson = new Anderson(depth);
    }

    /** Forgets the steps so far, because those to come solve another problem. */
    void turn() {
        anderson.clear();
        distances.clear();
        start = AndersonWeights.last(start.shift);
        least = Double.POSITIVE_INFINITY;
        idle = idleUnmixed = 0;
    }

    void observe(BlockReport report) {
        double distance = report.residual.change().radius();
        if (work == Work.SOLVE) {
            mix(report);
            return;
        }
        distances.add(distance);
        if (distances.size() > JUDGED && distance >= FAST * distances.get(distances.size() - 1 - JUDGED)) {
            solveFrom(report);
        }
    }

    /**
     * Starts to solve blocks, from MacQueen's lower bound. From above, two blocks would each send the process to the other,
     * and lower their hopes by one step's reward at a time.
     */
    void solveFrom(BlockReport report) {
        if (work == Work.BACK_UP) {
            work = Work.SOLVE;
            start = AndersonWeights.last(problem.discount()
                    / problem.leak()
                    * report.residual.change().low());
        }
    }

    private void mix(BlockReport report) {
        double moved = report.products[report.products.length - 1];
        idle = moved < 0.98 * least ? 0 : idle + 1;
        least = idle == 0 ? moved : least;
        if (idle < PATIENCE) {
            start = anderson.next(report.products);
            leastUnmixed = Double.POSITIVE_INFINITY;
            idleUnmixed = 0;
            return;
        }
        anderson.clear();
        start = AndersonWeights.last(0);
        idleUnmixed = moved < leastUnmixed ? 0 : idleUnmixed + 1;
        leastUnmixed = Math.min(leastUnmixed, moved);
    }

    /** Whether rounding has brought the steps to a halt. */
    boolean isStalled(BlockReport report) {
        double distance = report.residual.change().radius();
        double noise = report.residual.noise();
        return !report.residual.isFinite() || (idleUnmixed >= PATIENCE && distance <= BUILD_UP * noise);
    }
}
