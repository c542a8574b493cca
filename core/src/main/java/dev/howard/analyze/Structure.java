package dev.howard.analyze;

import dev.howard.graph.Flags;
import dev.howard.graph.Graph;
import dev.howard.graph.StrongComponents;
import dev.howard.model.Mdp;
import dev.howard.sparse.Choices;
import dev.howard.sparse.Endings;
import dev.howard.store.IndexedMdp;
import java.util.BitSet;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/**
 * The shape of a model's graph.
 *
 * @param terminal the states without actions
 * @param unreachable the states that no policy enters from the states labelled {@value Mdp#START} or, if there are
 *     none, from the first state
 * @param components the number of strongly connected components
 * @param largestComponent the number of states in the largest
 * @param <S> the type of states
 */
public record Structure<S>(List<S> terminal, List<S> unreachable, int components, int largestComponent) {
    /** Finds the structure of a model. */
    public static <S> Structure<S> of(Mdp<S, ?> mdp) {
        Choices choices = IndexedMdp.of(mdp).choices();
        int states = mdp.states().size();
        Graph graph = Graph.of(choices, Flags.all(choices.pairs()));
        Graph members = StrongComponents.of(graph).members();
        boolean[] entered = entered(IndexedMdp.of(mdp), graph);
        return new Structure<>(
                statesWhere(mdp, choices::isTerminal),
                statesWhere(mdp, state -> !entered[state]),
                members.nodes() - (choices.states - states),
                IntStream.range(0, members.nodes()).map(members::degree).max().orElse(0));
    }

    private static <S> List<S> statesWhere(Mdp<S, ?> mdp, IntPredicate test) {
        return IntStream.range(0, mdp.states().size())
                .filter(test)
                .mapToObj(mdp.states()::get)
                .toList();
    }

    private static boolean[] entered(IndexedMdp<?, ?> mdp, Graph graph) {
        BitSet starts = mdp.labels().contains(Mdp.START) ? mdp.select(Mdp.START) : new BitSet();
        starts.set(0, starts.isEmpty() || starts.get(0));
        boolean[] found = graph.reachableFrom(Flags.where(graph.nodes(), starts::get));
        int[] entered = mdp.entered();
        for (int end = 0; end < entered.length; end++) {
            if (entered[end] != Endings.NOWHERE) {
                found[entered[end]] |= found[mdp.states().size() + end];
            }
        }
        return found;
    }
}
