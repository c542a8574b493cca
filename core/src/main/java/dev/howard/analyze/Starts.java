package dev.howard.analyze;

import dev.howard.model.Mdp;
import dev.howard.model.ModelException;
import java.util.List;

/** Where the process starts. Analyses take a list of states, each as likely as the next; repeat one to give it weight. */
public final class Starts {
    private Starts() {}

    /** The states that the model {@linkplain Mdp#START marks}, or else all; terminal ones only if there is no other. */
    public static <S> List<S> of(Mdp<S, ?> mdp) {
        List<S> marked = mdp.labels().contains(Mdp.START)
                ? mdp.select(Mdp.START).stream().mapToObj(mdp.states()::get).toList()
                : List.of();
        List<S> all = marked.isEmpty() ? mdp.states() : marked;
        List<S> live = all.stream().filter(state -> !mdp.isTerminal(state)).toList();
        return live.isEmpty() ? all : live;
    }

    static <S> int[] numbers(Mdp<S, ?> mdp, List<S> starts) {
        if (starts.isEmpty()) {
            throw new ModelException("name at least one state to start from");
        }
        return starts.stream().mapToInt(mdp::indexOf).toArray();
    }
}
