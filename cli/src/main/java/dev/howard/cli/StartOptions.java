package dev.howard.cli;

import dev.howard.analyze.Starts;
import dev.howard.model.Mdp;
import java.util.ArrayList;
import java.util.List;

/** Where the process starts. */
final class StartOptions {
    List<String> named = new ArrayList<>();

    void declare(Options options) {
        options.list(
                "--start S",
                "A state, or a label, to start from. May be repeated (default: the model's own, or any).",
                given -> named = given);
    }

    List<String> states(Mdp<String, String> mdp) {
        return named.isEmpty()
                ? Starts.of(mdp)
                : named.stream()
                        .flatMap(name -> mdp.select(name).stream().mapToObj(mdp.states()::get))
                        .toList();
    }
}
