package dev.howard.solve;

import dev.howard.block.BlockSolver;
import dev.howard.block.LocalCluster;
import dev.howard.certify.BoundedValues;
import dev.howard.method.Evaluation;
import dev.howard.method.Method;
import dev.howard.method.Round;
import dev.howard.method.Status;
import dev.howard.model.Mdp;
import dev.howard.model.Objective;
import dev.howard.model.Policy;
import dev.howard.run.Run;
import dev.howard.sparse.Choices;
import dev.howard.sparse.SparseProblem;
import dev.howard.sparse.Window;
import dev.howard.sparse.WorkerPool;
import dev.howard.store.IndexedMdp;
import dev.howard.store.MdpBlock;
import dev.howard.store.SizeEstimate;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;

/** Solves a model without storing it, and answers for such a solution by making the transitions of one state again. */
final class Unstored<S, A> implements Details<A> {
    private final IndexedMdp<S, A> mdp;
    private final Objective objective;
    private final List<@Nullable Map<A, Double>> shares;
    private final double[] values;
    private final boolean mixes;

    /** The shares are null where there is no action. The values are rewards, or minus costs. */
    Unstored(Mdp<S, A> mdp, Objective objective, List<@Nullable Map<A, Double>> shares, double[] values) {
        this.mdp = IndexedMdp.of(mdp);
        this.objective = objective;
        this.shares = shares;
        this.values = values;
        mixes = shares.stream().anyMatch(taken -> taken != null && taken.size() > 1);
    }

    /** Whether a request can do without the stored model. */
    static boolean handles(Objective objective, Settings<?, ?> settings) {
        return BlockSolver.handles(objective)
                && (settings.method == Method.AUTO || objective.horizon().isPresent())
                && settings.evaluation == Evaluation.AUTO
                && settings.startPolicy == null
                && settings.laterModels == null
                && settings.stepWatcher == null;
    }

    /** The optimum, or the values of a policy if there is one. */
    static <S, A> Solution<S, A> solve(
            Mdp<S, A> mdp, Objective objective, Settings<S, A> settings, @Nullable Policy<S, A> policy) {
        try (WorkerPool pool = new WorkerPool(settings.threads)) {
            Run run = settings.run(Method.AUTO, pool);
            boolean choosing = policy == null && objective.horizon().isEmpty();
            LocalCluster<Map<A, Double>> cluster = new LocalCluster<>(
                    SizeEstimate.of(mdp),
                    IndexedMdp.of(mdp).memory(),
                    choosing,
                    settings.threads,
                    run,
                    (from, to) -> Blocks.piece(
                            IndexedMdp.of(mdp).block(from, to),
                            objective.exactDiscount(),
                            objective.minimize(),
                            policy));
            boolean last = objective.horizon().isPresent();
            ToDoubleFunction<? super S> first = last ? settings.finalValues : settings.startValues;
            if (first != null) {
                cluster.start(state -> Session.value(first, mdp.states().get(state), sign(objective), last));
            } else if (objective.horizon().orElse(1) == 0) {
                cluster.start(state -> 0);
            }
            Status done = policy == null ? Status.OPTIMAL : Status.EVALUATED;
            Status status = BlockSolver.solve(cluster, objective, settings.tolerance, run, done);
            return solution(
                    mdp, objective, status, run.monitor().rounds(), cluster.answer(), cluster.actions(), settings);
        }
    }

    static <S, A> Solution<S, A> solution(
            Mdp<S, A> mdp,
            Objective objective,
            Status status,
            List<Round> rounds,
            BoundedValues answer,
            List<@Nullable Map<A, Double>> shares,
            Settings<S, A> settings) {
        Details<A> details = new Unstored<>(mdp, objective, shares, answer.value);
        return new Solution<>(
                mdp, objective, sign(objective), status, rounds, answer, details, settings.analysisSettings());
    }

    static double sign(Objective objective) {
        return objective.minimize() ? -1 : 1;
    }

    @Override
    public @Nullable A action(int state) {
        Map<A, Double> taken = shares(state);
        return taken.size() == 1 ? taken.keySet().iterator().next() : null;
    }

    @Override
    public Map<A, Double> shares(int state) {
        Map<A, Double> taken = shares.get(state);
        return taken == null ? Map.of() : taken;
    }

    @Override
    public boolean mixes() {
        return mixes;
    }

    @Override
    public Map<A, Double> actionValues(int state) {
        Settings.require(
                objective.horizon().isEmpty(), "action values over a horizon need a model that is stored whole");
        MdpBlock<S, A> block = mdp.block(state, state + 1);
        Window window = block.window();
        Choices choices = window.choices.scaled(sign(objective));
        SparseProblem problem = SparseProblem.discounted(choices, objective.exactDiscount());
        double[] seen = window.gather(values);
        Map<A, Double> found = new LinkedHashMap<>();
        for (int pair : choices.pairsOf(window.first)) {
            found.put(block.mdp().actionOfPair(pair), problem.q(pair, seen));
        }
        return found;
    }

    @Override
    public double[] biases() {
        throw new IllegalStateException("only the average criterion has a bias");
    }

    @Override
    public boolean knowsBiases() {
        return false;
    }
}
