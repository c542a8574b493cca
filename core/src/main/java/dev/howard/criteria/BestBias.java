package dev.howard.criteria;

import dev.howard.certify.BoundedValues;
import dev.howard.certify.Shaping;
import dev.howard.certify.Tolerance;
import dev.howard.graph.EndComponents;
import dev.howard.graph.Flags;
import dev.howard.graph.Reachability;
import dev.howard.graph.Region;
import dev.howard.operator.Guess;
import dev.howard.run.Run;
import dev.howard.sparse.Choices;
import dev.howard.sparse.ProblemKind;
import dev.howard.sparse.Range;
import dev.howard.sparse.SparseProblem;
import dev.howard.sparse.Vectors;
import java.util.Arrays;
import java.util.function.IntPredicate;

/**
 * Among the policies with the best gain, one with the best bias (Veinott, 1966).
 *
 * <p>A pair is tight if it earns its component's gain, by the relative values {@code h}. Only tight pairs can recur, and the bias in
 * a <em>home</em>, an end component of them, is {@code h} less its long-run mean. So the best way to stay in one has the highest gain of {@code -h}. What
 * is left is where to stay: a total of reward less gain, over the pairs that keep the gain, with a stop in each such home.
 *
 * <p>It proves nothing. Pairs count as tied if the bounds do not tell them apart.
 */
final class BestBias {
    private static final Tolerance ROUGH = new Tolerance(1e-6, 1);

    private final Choices choices;
    private final BoundedValues answer;
    private final double[] relative;
    private final Run run;

    /** The tight pairs, as a process of their own, and its end components. */
    private final Choices.Selection tight;

    private final Reachability paths;
    private final EndComponents homes;

    /**
     * @param inside whether a pair stays in an end component whose own gain is the best for its states
     * @param known by state, a pair that is tight whatever rounding makes of its advantage
     */
    BestBias(Choices choices, BoundedValues answer, double[] relative, IntPredicate inside, int[] known, Run run) {
        this.choices = choices;
        this.answer = answer;
        this.relative = relative;
        this.run = run;
        tight = choices.select(tightPairs(choices, answer, relative, inside, known, run));

        paths = new Reachability(tight.choices(), run);
        homes = EndComponents.of(paths);
    }

    /**
     * Where {@code h} solves the optimality equation in all states and there is one home, each tight pair is on a best way there.
     *
     * @param solved whether it does
     */
    int[] policy(boolean solved) {
        boolean direct = solved && homes.count() == 1;
        if (direct && Flags.count(homes.inside()) == Flags.count(homes.states())) {
            return answer.policy;
        }
        int[] policy = answer.policy.clone();
        int[] first = tight.within(policy);
        ComponentGains means = new ComponentGains(
                tight.choices().withRewards(pair -> -relative[paths.stateOf(pair)]),
                homes,
                new Guess(first, new double[choices.states]));
        double[] offset = Vectors.tabulate(
                homes.count(), home -> means.solve(home, ROUGH, run).middle());
        Arrays.setAll(policy, state -> homes.contains(state) ? tight.origin(means.policy[state]) : policy[state]);
        return direct ? policy : withBestWays(policy, offset);
    }

    /** Shaped by {@code h}, moving within a home is free, and staying there is worth its offset: its bias less {@code h}. */
    private int[] withBestWays(int[] staying, double[] offset) {
        Reachability all = new Reachability(choices, run);
        boolean[] free = new boolean[choices.pairs()];
        for (int pair = 0; pair < homes.inside().length; pair++) {
            free[tight.origin(pair)] = homes.inside()[pair];
        }
        Choices advantages = Shaping.without(
                        relative, new SparseProblem(choices, new ProblemKind.Average()), run.pool())
                .choices();
        Choices shaped =
                choices.withRewards(pair -> free[pair] ? 0 : advantages.reward[pair] - answer.upper[all.stateOf(pair)]);
        Region open = new Region(
                Flags.where(choices.states, state -> !choices.isTerminal(state)),
                Flags.where(choices.pairs(), pair -> keepsGain(all.stateOf(pair), pair)));
        BoundedValues best = BoundedValues.zero(staying);
        new ShortestPathReduction(
                        all,
                        shaped,
                        open,
                        new EndComponents(homes.count(), homes.of(), free),
                        home -> Range.ZERO.shifted(offset[home]),
                        run)
                .solveInto(best, Guess.blank(choices.states), ROUGH);
        return best.policy;
    }

    /** Whether any state has a tight pair beside the policy's. */
    static boolean hasTies(Choices choices, BoundedValues answer, double[] relative, Run run) {
        return Flags.count(tightPairs(choices, answer, relative, _ -> true, answer.policy, run)) > choices.states;
    }

    private static boolean[] tightPairs(
            Choices choices, BoundedValues answer, double[] relative, IntPredicate inside, int[] known, Run run) {
        boolean[] flags = new boolean[choices.pairs()];
        Shaping.forEachPair(
                relative,
                new SparseProblem(choices, new ProblemKind.Average()),
                run.pool(),
                (state, pair, advantage, error) -> {
                    // The relative values have errors of their own, so that a tie may show as a small loss.
                    double slack = 16 * answer.radius(state)
                            + 1e-10 * (Math.abs(choices.reward[pair]) + Math.abs(relative[state]));
                    flags[pair] = inside.test(pair)
                            && (pair == known[state] || advantage + error + slack >= answer.lower[state]);
                });
        return flags;
    }

    private boolean keepsGain(int state, int pair) {
        double next = choices.rows.expect(choices.row[pair], answer.upper);
        return pair == answer.policy[state] || next + 4 * choices.rounding * Math.abs(next) >= answer.lower[state];
    }
}
