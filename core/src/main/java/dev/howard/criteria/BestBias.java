package dev.howard.criteria;

import java.util.Arrays;
import dev.howard.certify.BoundedValues;
import dev.howard.sparse.Choices;
import dev.howard.sparse.ChoicesBuilder;
import dev.howard.graph.EndComponents;
import dev.howard.graph.Flags;
import dev.howard.operator.Guess;
import dev.howard.store.IndexedList;
import java.util.function.IntPredicate;
import dev.howard.model.Objective;
import dev.howard.sparse.ProblemKind;
import dev.howard.graph.Reachability;
import dev.howard.run.Run;
import dev.howard.certify.Shaping;
import dev.howard.sparse.SparseProblem;
import dev.howard.certify.Tolerance;
import dev.howard.sparse.Vectors;
import static dev.howard.sparse.Choices.NONE;

/**
 * Among the policies with the best gain, one with the best bias (Veinott, 1966).
 *
 * <p>A pair is tight if it earns its component's gain, by the relative values {@code h}. Only tight pairs can recur, and the bias in
 * an end component of them is {@code h} less its long-run mean. So the best way to stay in one has the highest gain of {@code -h}. What
 * is left is where to stay: a total of reward less gain, over the pairs that keep the gain, with a stop in each such component.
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

    /** {@code inside} says whether a pair stays in an end component whose own gain is the best for its states. */
    BestBias(Choices choices, BoundedValues answer, double[] relative, IntPredicate inside, Run run) {
        this.choices = choices;
        this.answer = answer;
        this.relative = relative;
        this.run = run;
        boolean[] flags = new boolean[choices.pairs()];
        Shaping.forEachPair(relative, new SparseProblem(choices, new ProblemKind.Average()), run.pool(), (state, pair, advantage, error) ->
                flags[pair] = inside.test(pair) && (pair == answer.policy[state] || advantage + error >= answer.lower[state]));
        tight = choices.select(flags);
        paths = new Reachability(tight.choices(), run::abandonIfOverdue);
        homes = EndComponents.of(paths);
    }

    /**
 * Where {@code h} solves the optimality equation in all states and there is one home, each tight pair is on a best way there.
 *
 * @param solved whether it does
 */
int[] policy(boolean solved) {
boolean direct = solved && homes.count() == 1;
if (direct && Flags.count(homes.inside()) == Flags.count(homes.states())) { return answer.policy; }
        int[] policy = answer.policy.clone();
        ComponentGains means = new ComponentGains(tight.choices().withRewards(pair -> -relative[paths.stateOf(pair)]), homes, Guess.blank(choices.states));
        double[] offset = Vectors.tabulate(homes.count(), home -> means.solve(home, ROUGH, run).middle());
        Arrays.setAll(policy, state -> homes.contains(state) ? tight.origin(means.policy[state]) : policy[state]);
return direct ? policy : withBestWays(policy, offset);
}

/** {@code offset} is, by home, its bias less {@code h}. The policy stays in each. */
private int[] withBestWays(int[] policy, double[] offset) {
int[] ways = new int[choices.pairs() + choices.states];
        ChoicesBuilder stopping = new ChoicesBuilder(choices.states + 1, ways.length, choices.states);
        for (int state = 0; state < choices.states; state++) {
            if (homes.contains(state)) {
                stopping.rows.add(choices.states, 1);
                ways[stopping.finishPair(relative[state] + offset[homes.of()[state]], 0)] = policy[state]; } for (int pair = choices.firstPair[state]; pair < choices.firstPair[state + 1]; pair++) {
                if (keepsGain(state, pair)) {
                    stopping.rows.add(choices.rows, choices.row[pair]);
                    ways[stopping.finishPair(choices.reward[pair] - charge(state, pair), 0)] = pair;
                }
            }
            stopping.finishState();
        }
        stopping.finishState();
        Choices process = stopping.build(choices.rounding);
        int[] chosen = !process.hasChoice ? process.firstPairs() : total(process).solve(Guess.blank(process.states), ROUGH, run).policy;
        Arrays.setAll(policy, state -> chosen[state] == NONE ? policy[state] : ways[chosen[state]]);
        return policy;
    }

    /** A little more than the gain, so that no cycle pays. */
    private double charge(int state, int pair) {
        return answer.upper[state] + answer.radius(state) + 16 * choices.rounding * Math.abs(choices.reward[pair]) + choices.rewardError(pair);
    }

    private boolean keepsGain(int state, int pair) {
double next = choices.rows.expect(choices.row[pair], answer.upper);
return pair == answer.policy[state] || next + 4 * choices.rounding * Math.abs(next) >= answer.lower[state];
}

private static Task total(Choices process) {
        boolean[] ends = Flags.where(process.states, process::isTerminal);
        Objective objective = Objective.total().until("home").minimizing();
        return new Task(process, objective, -1, ends, ends, IndexedList.numbers(process.states), objective, /* intervals= */ null);
    }
}
