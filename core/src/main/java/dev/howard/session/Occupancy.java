package dev.howard.session;

import static dev.howard.model.ModelException.require;
import static dev.howard.sparse.Choices.NONE;

import dev.howard.graph.Flags;
import dev.howard.model.Form;
import dev.howard.model.Objective;
import dev.howard.solve.Solution;
import dev.howard.sparse.Vectors;
import dev.howard.store.Branches;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Where the process spends its time under a solution's policy, by state number. Nobody writes to its arrays. */
public final class Occupancy {

    /** The discount of a first look at where a recurrent class is busiest. */
    private static final double SURVEY_DISCOUNT = 0.999;

    private final StoredSolution<?, ?> solved;

    /** Of the task, which has the discounts of the model's outcomes too. */
    private final Objective objective;

    private final ForwardChain flow;
    private final double[] start;
    private final boolean[] reached;

    /** The recurrent states among those. */
    private final boolean[] recurrent;

    private final double[] values;
    private double @Nullable [] expected;
    private double @Nullable [] longRun;

    public Occupancy(Solution<?, ?> solution, int[] starts) {
        require(
                solution.mdp().steps().isEmpty(),
                "visits are those of one policy on one model, and this model changes with the step; simulate it instead");
        double[] chances = new double[solution.mdp().states().size()];
        Arrays.stream(starts).forEach(state -> chances[state] += 1.0 / starts.length);
        this(NumberedSolution.of(solution).stored(), new ForwardChain(solution), chances);
    }

    private Occupancy(StoredSolution<?, ?> solution, ForwardChain flow, double[] chances) {
        solved = solution;
        objective = solved.task.objective();
        this.flow = flow;
        start = Arrays.copyOf(chances, flow.states);
        reached = flow.reached(start);
        recurrent = Flags.both(reached, flow.classes.states());
        values = Arrays.copyOf(solution.values(), flow.states);
    }

    /** The visits, weighed as the objective weighs rewards. */
    public synchronized double[] expected() {
        if (expected == null) {
            boolean ownDiscounts =
                    solved.mdp.form() == Form.DISCOUNTS || (solved.mdp.form().isTimed() && solved.objective.leak() > 0);
            expected = (ownDiscounts ? new Occupancy(solved, new ForwardChain(solved, solved.shares), start) : this)
                    .weighed();
        }
        return expected;
    }

    private double[] weighed() {
        if (objective.horizon().isPresent()) {
            return within(objective.horizon().getAsInt());
        }
        return objective.leak() > 0
                ? new Balance(flow, reached, objective.discount(), objective.leak()).solve(start, values)
                : undiscounted();
    }

    private double[] within(int steps) {
        double[] visits = new double[flow.states];
        double[] mass = start;
        for (int step = 0; step < steps; step++) {
            Vectors.add(visits, mass);
            mass = Vectors.times(flow.step(mass), objective.discount());
        }
        return visits;
    }

    private double[] undiscounted() {
        double[] visits = transientVisits();
        Arrays.setAll(visits, state -> recurrent[state] ? Double.POSITIVE_INFINITY : visits[state]);
        return visits;
    }

    /** The visits to the states that are not recurrent. */
    private double[] transientVisits() {
        return new Balance(flow, Flags.without(reached, recurrent), 1, 0).solve(start, values);
    }

    /** The chance of entering a class, spread over its states as the time of one round trip is. */
    public synchronized double[] longRun() {
        if (longRun == null) {
            double[] transientVisits = transientVisits();
            double[] arrivals = flow.step(transientVisits);
            Vectors.add(arrivals, start);
            double[] trip = roundTrips();
            Branches branches = solved.mdp.branches();
            for (int state = 0; branches != null && branches.form().isTimed() && state < trip.length; state++) {
                trip[state] *= solved.shares.mean(state, branches::duration);
            }
            double[] chance = byClass(arrivals);
            double[] length = byClass(trip);
            require(
                    IntStream.range(0, flow.states)
                            .noneMatch(state ->
                                    recurrent[state] && length[flow.classes.of()[state]] == 0),
                    "the policy goes round for ever in no time, so there are no shares of time");
            int[] of = flow.classes.of();
            longRun = Vectors.tabulate(
                    flow.states,
                    state -> recurrent[state]
                            ? chance[of[state]] * trip[state] / length[of[state]]
                            : flow.over[state] ? transientVisits[state] : 0);
        }
        return longRun;
    }

    /** The visits between two to the busiest state of each class: a trip from a quiet one could be too long for doubles. */
    private double[] roundTrips() {
        double[] busy = new Balance(flow, recurrent, SURVEY_DISCOUNT, 1 - SURVEY_DISCOUNT)
                .solve(Vectors.filled(flow.states, 1.0), values);
        int[] busiest = flow.classes.best(recurrent, busy);
        double[] bases = new double[flow.states];
        Arrays.stream(busiest).filter(state -> state != NONE).forEach(state -> bases[state] = 1);
        boolean[] away = Flags.where(flow.states, state -> recurrent[state] && bases[state] == 0);
        double[] trip = new Balance(flow, away, 1, 0).solve(flow.step(bases), values);
        Vectors.add(trip, bases);
        return trip;
    }

    private double[] byClass(double[] byState) {
        double[] sums = new double[flow.states];
        for (int state = 0; state < flow.states; state++) {
            if (recurrent[state]) {
                sums[flow.classes.of()[state]] += byState[state];
            }
        }
        return sums;
    }
}
