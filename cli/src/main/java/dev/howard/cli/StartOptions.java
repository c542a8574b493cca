package dev.howard.cli;

import dev.howard.analyze.Starts;
import dev.howard.io.text.Wording;
import dev.howard.model.Mdp;
import dev.howard.model.ModelException;
import java.util.ArrayList;
import java.util.List;

/** Where the process starts. */
final class StartOptions {
    List<String> named = new ArrayList<>();

    void declare(Options options) {
        options.list(
                "--start S",
                "A state, a label or an expression to start from. May be repeated (default: the model's own, or all).",
                given -> named = given);
    }

    /** The states that the user named, if any. */
    List<String> given(Mdp<String, String> mdp) {
        for (String name : named) {
            if (mdp.select(name).isEmpty()) {
                throw new ModelException("no state has the label '" + name + "'; give --start another");
            }
        }
        return named.stream()
                .flatMap(name -> mdp.select(name).stream().mapToObj(mdp.states()::get))
                .toList();
    }

    /** Where an analysis starts. Unless it is told to, it does not start where all is over. */
    List<String> ofAnalysis(Mdp<String, String> mdp, Notes notes) {
        if (!named.isEmpty()) {
            return given(mdp);
        }
        List<String> live = Starts.of(mdp);
        int marked = Starts.marked(mdp).size();
        if (live.size() < (marked == 0 ? mdp.states().size() : marked)) {
            notes.add("the analysis starts in one of "
                    + Wording.count(live.stream().distinct().count(), "state")
                    + ", and in no terminal one; name another start with --start");
        }
        return live;
    }
}
