package dev.howard.iterate;

import dev.howard.graph.Flags;
import dev.howard.graph.Graph;
import dev.howard.graph.StrongComponents;
import dev.howard.operator.Guess;
import dev.howard.run.Run;
import dev.howard.sparse.Choices;
import dev.howard.sparse.SparseProblem;

/**
 * About the optimal sums of rewards in processes that have one graph and that end under every policy, for a caller that proves its own
 * bounds. What it learns of the graph from one process serves the next.
 */
public final class Estimates {
    private final TopologicalSolver byComponents;
    private final Run run;

    /** For processes with the graph of this one. */
    public Estimates(Choices process, Run run) {
        this.run = run;
        byComponents = new TopologicalSolver(
                process, StrongComponents.of(Graph.of(process, Flags.all(process.pairs()))), run.pool());
    }

    /** Moves the guess on, until each residual is within a share of the state's value, or of a floor. */
    public void converge(Choices process, Guess guess, double share, double floor) {
        byComponents.solve(
                SparseProblem.shortestPath(process), guess, ResidualLimits.of(share, floor, process.states), run);
    }
}
