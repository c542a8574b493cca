package dev.howard.analyze;

import dev.howard.method.Status;
import dev.howard.model.NumberedMdp;
import dev.howard.model.Outcome;
import dev.howard.model.Payout;
import dev.howard.solve.Solution;
import dev.howard.solve.Solver;
import dev.howard.solve.Stopped;
import dev.howard.sparse.Choices;
import dev.howard.sparse.Vectors;
import dev.howard.store.IndexedMdp;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.random.RandomGenerator;

/** Draws the steps of a policy. Samplers are made when they are first needed, by whichever thread needs them. */
final class Moves<S, A> {
    private final IndexedMdp<S, A> mdp;
    private final Solution<S, A> solution;

    /** By step and state, the pair of a policy that changes with the step; empty for one that does not. */
    private final List<int[]> schedule;

    private final AtomicReferenceArray<DiscreteSampler<Move<A>>> samplers;

    /** {@code next} is the number of the outcome's state, or {@link NumberedMdp#NOWHERE}. */
    record Move<A>(A action, double chance, int next, double reward, boolean terminal) {}

    Moves(Solution<S, A> solution, List<int[]> schedule) {
        this.mdp = IndexedMdp.of(solution.mdp());
        this.solution = solution;
        this.schedule = schedule;
        samplers = new AtomicReferenceArray<>(
                schedule.isEmpty() ? mdp.states().size() : mdp.choices().pairs());
    }

    /**
     * The optimal pairs of each step of a finite horizon. Steps that act alike share an array.
     *
     * @throws Stopped if not every step gets its policy
     */
    static <S, A> List<int[]> schedule(Solver<S, A> solver, Solution<S, A> solution) {
        IndexedMdp<S, A> mdp = IndexedMdp.of(solution.mdp());
        solution.deadline().check();
        List<int[]> steps = new ArrayList<>();
        Status status = solver.watch(round -> {})
                .watchSteps((actions, step) -> {
                    int[] pairs = Vectors.tabulateInts(actions.size(), state -> {
                        A action = actions.get(state);
                        return action == null ? Choices.NONE : mdp.pairOf(state, action);
                    });
                    int[] later = steps.isEmpty() ? pairs : steps.getLast();
                    steps.add(Arrays.equals(pairs, later) ? later : pairs);
                })
                .solve()
                .status();
        if (steps.size() < solution.objective().horizon().orElseThrow()) {
            throw new Stopped(status);
        }
        return List.copyOf(steps.reversed());
    }

    Move<A> draw(int step, int state, RandomGenerator random) {
        int key = schedule.isEmpty() ? state : schedule.get(step)[state];
        DiscreteSampler<Move<A>> sampler = samplers.get(key);
        if (sampler == null) {
            S label = mdp.states().get(state);
            sampler = sampler(label, schedule.isEmpty() ? solution.shares(label) : Map.of(mdp.actionOfPair(key), 1.0));
            samplers.set(key, sampler);
        }
        return sampler.draw(random);
    }

    private DiscreteSampler<Move<A>> sampler(S state, Map<A, Double> shares) {
        List<Move<A>> moves = new ArrayList<>();
        shares.forEach((action, share) -> {
            for (Payout<S> payout : mdp.payouts(state, action)) {
                Outcome<S> outcome = payout.outcome();
                int next = outcome.next() == null ? NumberedMdp.NOWHERE : mdp.indexOf(outcome.next());
                moves.add(new Move<>(action, share * outcome.probability(), next, payout.reward(), outcome.terminal()));
            }
        });
        return new DiscreteSampler<>(moves, Move::chance);
    }
}
