package dev.howard.session;

import dev.howard.block.BlockSolver;
import dev.howard.block.LocalCluster;
import dev.howard.block.NeedsWholeModel;
import dev.howard.method.Evaluation;
import dev.howard.method.Method;
import dev.howard.method.Status;
import dev.howard.model.ModelException;
import dev.howard.model.Objective;
import dev.howard.model.Objective.Criterion;
import dev.howard.model.Policy;
import dev.howard.run.Run;
import dev.howard.solve.Solution;
import dev.howard.store.IndexedMdp;
import java.util.function.IntToDoubleFunction;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One request for a model that is not stored, which is solved block by block.
 *
 * @param policy to evaluate; null to find the optimum
 */
public record BlockSession<S, A>(
        IndexedMdp<S, A> mdp,
        Objective objective,
        Settings<S, A> settings,
        @Nullable Policy<S, A> policy) {

    /** Whether a request can do without the stored model. */
    public static boolean handles(Objective objective, Settings<?, ?> settings) {
        return BlockSolver.handles(objective)
                && (settings.method == Method.AUTO || objective.horizon().isPresent())
                && settings.evaluation == Evaluation.AUTO
                && settings.startPolicy == null
                && settings.limits.isEmpty()
                && settings.laterModels == null
                && settings.milestone == null
                && settings.stepWatcher == null
                && settings.shareWatcher == null;
    }

    /**
     * The optimum, or the values of a policy if there is one.
     *
     * @param whole answers from the stored model. Without a discount or a horizon it takes over, if the heap allows, where blocks do not suffice
     */
    public Solution<S, A> solve(Supplier<Solution<S, A>> whole) {
        if (objective.criterion() == Criterion.DISCOUNTED || objective.horizon().isPresent()) {
            return inBlocks();
        }
        Solution<S, A> found;
        try {
            found = inBlocks();
        } catch (NeedsWholeModel unsuited) {
            if (fitsInHeap()) {
                return whole.get();
            }
            throw new ModelException(unsuited.getMessage() + " with a larger heap", unsuited);
        }
        return found.status() == Status.PRECISION_LIMIT && fitsInHeap() ? whole.get() : found;
    }

    private boolean fitsInHeap() {
        try {
            mdp.choices();
            return true;
        } catch (ModelException e) {
            if (e.getCause() instanceof OutOfMemoryError) {
                return false;
            }
            throw e;
        }
    }

    private Solution<S, A> inBlocks() {
        try (Run run = settings.run(Method.AUTO, sign(objective))) {
            LocalCluster<A> cluster = new LocalCluster<>(mdp, objective, policy, run);
            IntToDoubleFunction first = settings.firstValues(mdp, sign(objective));
            if (first != null || objective.horizon().orElse(1) == 0) {
                cluster.start(first != null ? first : _ -> 0);
            }
            Status done = policy == null ? Status.OPTIMAL : Status.EVALUATED;
            Status status = BlockSolver.solve(cluster, objective, settings.tolerance, run, done);
            return new BlockSolution<>(
                    mdp, objective, status, run.monitor().rounds(), cluster.answer(), cluster.actions(), settings);
        }
    }

    static double sign(Objective objective) {
        return objective.minimize() ? -1 : 1;
    }
}
