package dev.howard.session;

import dev.howard.evaluate.Accuracy;
import dev.howard.evaluate.Chain;
import dev.howard.evaluate.Evaluator;
import dev.howard.evaluate.Evaluators;
import dev.howard.graph.Graph;
import dev.howard.iterate.StallDetector;
import dev.howard.model.ModelException;
import dev.howard.sparse.Choices;
import dev.howard.sparse.Rows;
import dev.howard.sparse.RowsBuilder;
import dev.howard.sparse.Vectors;
import java.util.Arrays;

/**
 * The balance equations {@code x = source + discount * x P} on some states of a chain. They are those of policy evaluation
 * with the matrix transposed, and the same evaluators solve them. The unknowns are the departures from each state, which
 * keeps a rare exit from a self-loop exact.
 *
 * @param leaving by state, the chance that a visit is not followed by another at once
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
record Balance(ForwardChain flow, boolean[] open, double discount, double[] leaving) {
    /** The share of the source that the result may lose or invent. */
    private static final double MAX_RELATIVE_ERROR = 1e-6;

    private static final double TARGET_RELATIVE_ERROR = 1e-13;
    private static final int MAX_STALLED_CORRECTIONS = 6;

    /** The process must leave the open states for good, or be discounted. The leak is 1 minus the discount. */
    Balance(ForwardChain flow, boolean[] open, double discount, double leak) {
        flow.deadline.check();
        double[] leaving = new double[flow.states];
        for (int state = 0; state < flow.states; state++) {
            double away = flow.over[state] ? 1 : 0;
            for (int k = flow.rows.start[state]; k < flow.rows.start[state + 1]; k++) {
                away += flow.rows.column[k] == state ? 0 : flow.rows.probability[k];
            }
            leaving[state] = leak + discount * away;
        }
        this(flow, open, discount, leaving);
    }

    /**
     * The visits to each open state, and 0 elsewhere.
     *
     * @param hint by state, numbers that tend to rise or fall along the flow
     */
    double[] solve(double[] source, double[] hint) {
        int states = open.length;
        double[] deficit = Vectors.filled(states, 1.0);
        Rows inflow = inflow(deficit);

        double[] departures = new double[states];
        double[] residual = new double[states];
        double mass = residual(inflow, source, departures, residual);
        double error = mass;
        // One thread, so that the digits are the same on every machine.
        Evaluator evaluator = Evaluators.adaptive(() -> flow.deadline.reason().isPresent());
        Chain chain = Chain.ofMatrix(inflow, deficit, hint);

        StallDetector stalls = new StallDetector(0.9);
        stalls.observe(error);
        while (error > TARGET_RELATIVE_ERROR * mass + rounding(departures) && stalls.idle() < MAX_STALLED_CORRECTIONS) {
            double[] correction = new double[states];
            evaluator.solve(chain, residual, correction, new Accuracy(1e-7, null));
            flow.deadline.check();
            Vectors.add(departures, correction);
            error = residual(inflow, source, departures, residual);
            stalls.observe(error);
        }
        if (!(error + rounding(departures) <= MAX_RELATIVE_ERROR * mass)) {
            throw new ModelException("doubles cannot resolve the visits: the policy circles too long between rare"
                    + " events. Visits with a stronger discount, or within a horizon, can be found");
        }
        Arrays.setAll(departures, state -> departures[state] > 0 ? departures[state] / leaving[state] : 0);
        return departures;
    }

    private static double rounding(double[] departures) {
        return 4 * Choices.ROUNDOFF * Math.abs(Vectors.sum(departures));
    }

    /** Writes the residual, and returns the sum of its magnitudes. */
    private double residual(Rows inflow, double[] source, double[] departures, double[] residual) {
        Arrays.setAll(
                residual,
                state -> open[state] ? source[state] + inflow.expect(state, departures) - departures[state] : 0);
        return Arrays.stream(residual).map(Math::abs).sum();
    }

    /** The transpose, whose rows may sum to more than 1. Takes the sum of each from its deficit. */
    private Rows inflow(double[] deficit) {
        Graph sources = new Graph(flow.rows.start, flow.rows.column).reversed(open.length);
        RowsBuilder inflow = new RowsBuilder(open.length, flow.rows.entries());
        // Columns ascend, so the entries of each row are met in their order.
        int[] entry = flow.rows.start.clone();
        for (int to = 0; to < open.length; to++) {
            for (int from : sources.targets(to)) {
                int k = entry[from]++;
                if (from != to && open[from] && open[to]) {
                    double chance = discount * flow.rows.probability[k] / leaving[from];
                    inflow.add(from, chance);
                    deficit[to] -= chance;
                }
            }
            inflow.finish();
        }
        return inflow.build();
    }
}
