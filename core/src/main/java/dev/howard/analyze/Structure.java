package dev.howard.analyze;

import dev.howard.graph.Flags;
import dev.howard.graph.Graph;
import dev.howard.graph.StrongComponents;
import dev.howard.model.Mdp;
import dev.howard.sparse.Choices;
import dev.howard.sparse.Endings;
import dev.howard.store.IndexedMdp;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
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
        Graph graph = Graph.of(choices, Flags.where(choices.pairs(), pair -> true));
        Graph members = StrongComponents.of(graph).members;
        BitSet entered = entered(mdp, graph);
        return new Structure<>(
                IntStream.range(0, states)
                        .filter(choices::isTerminal)
                        .mapToObj(mdp.states()::get)
                        .toList(),
                IntStream.range(0, states)
                        .filter(state -> !entered.get(state))
                        .mapToObj(mdp.states()::get)
                        .toList(),
                members.nodes() - (choices.states - states),
                IntStream.range(0, members.nodes()).map(members::degree).max().orElse(0));
    }

    private static BitSet entered(Mdp<?, ?> mdp, Graph graph) {
        BitSet found = mdp.labels().contains(Mdp.START) ? mdp.select(Mdp.START) : new BitSet();
        found.set(0, found.isEmpty() || found.get(0));
        int[] queue = Arrays.copyOf(found.stream().toArray(), graph.nodes());
        int count = found.cardinality();
        for (int k = 0; k < count; k++) {
            for (int next : graph.targets(queue[k])) {
                if (!found.get(next)) {
                    found.set(next);
                    queue[count++] = next;
                }
            }
        }
        int[] entered = IndexedMdp.of(mdp).entered();
        for (int end = 0; end < entered.length; end++) {
            if (found.get(mdp.states().size() + end) && entered[end] != Endings.NOWHERE) {
                found.set(entered[end]);
            }
        }

        return found;
    }
}
