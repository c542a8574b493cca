package dev.howard.language.explore;

import dev.howard.language.program.Program;
import dev.howard.model.Exits;
import dev.howard.model.Faults;
import dev.howard.store.Branches;
import dev.howard.store.IndexedBuilder;
import dev.howard.store.IndexedMdp;
import dev.howard.store.ParallelBuild;
import java.util.List;
import java.util.stream.IntStream;

/**
 * A program as a model.
 *
 * @param mdp earns the first of the plan's rewards, if there is one, and has no labels
 * @param laterRewards by pair, the others
 * @param hasScaled whether probabilities were scaled by more than a sum may miss 1
 */
public record Explored(
        StateSpace space, IndexedMdp<String, String> mdp, List<double[]> laterRewards, boolean hasScaled) {
    public static Explored of(Plan plan, boolean costs) {
        Machine machine = new Machine(plan);
        Search search = new Search(machine);
        StateSpace space = new StateSpace(machine.packing, search);
        int rewards = plan.rewards().size();
        ChunkFeed feed = new ChunkFeed(search.chunks, rewards > 0);
        List<String> names = space.names();
        IndexedBuilder<String, String> builder = new IndexedBuilder<>(names, search.names.actions.list(), new Faults());
        builder.costs(costs);
        feed.unexplored(space.count()).stream().forEach(builder::terminal);
        IndexedMdp<String, String> mdp;
        if (machine.intervals) {
            mdp = feed.intervals().build(names, () -> builder, Exits.DECLARED, /* renumber= */ false);
        } else {
            ParallelBuild.feed(feed, builder);
            mdp = builder.build(Exits.DECLARED);
        }
        if (machine.kind == Program.Kind.CTMC) {
            mdp = mdp.with(Branches.ofRates(mdp.choices(), feed.column(rewards)));
        }
        return new Explored(
                space, mdp, IntStream.range(1, rewards).mapToObj(feed::column).toList(), search.hasScaled());
    }
}
