package dev.howard.block;

import dev.howard.method.Status;
import dev.howard.model.Dynamics;
import dev.howard.model.Mdp;
import dev.howard.model.Objective;
import dev.howard.model.Space;
import dev.howard.oracle.Table;
import dev.howard.run.Run;
import dev.howard.store.IndexedMdp;
import java.util.List;

/** Models that are never stored. */
public final class Blocks {
    private Blocks() {}

    /** With no memory at all, each state is a block of its own. */
    public static Mdp<String, String> unstored(Table table) {
        List<String> states = table.states();
        Dynamics<String, String> dynamics = (state, actions) -> {
            for (String action : table.actions(state)) {
                var choice = actions.add(action);
                for (Table.Line line : table.outcomes(state, action)) {
                    if (line.terminal()) {
                        choice.endIn(
                                line.next(),
                                line.probability().doubleValue(),
                                line.reward().doubleValue());
                    } else {
                        choice.to(
                                line.next(),
                                line.probability().doubleValue(),
                                line.reward().doubleValue());
                    }
                }
            }
        };
        return Mdp.over(Space.of(states.size(), states::get, states::indexOf), dynamics)
                .within(0);
    }

    /** Solves in blocks, with nothing to fall back on. */
    static Status solve(Mdp<String, String> mdp, Objective objective, long memory) {
        Run run = Run.unlimited();
        Cluster cluster = new LocalCluster<>(IndexedMdp.of(mdp.within(memory)), objective, null, run);
        return BlockSolver.solve(cluster, objective, 1e-6, run, Status.OPTIMAL);
    }
}
