package dev.howard.cli;

import dev.howard.analyze.Structure;
import dev.howard.model.Faults;
import dev.howard.model.Mdp;
import java.io.IOException;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

final class CheckCommand implements Task {
    private static final int SHOWN = 10;

    private final Console console;

    final ModelOptions source = new ModelOptions();

    CheckCommand(Console console) {
        this.console = console;
    }

    @Override
    public void declare(Options options) {
        options.describe("Describe a model, or list all of its faults.");
        source.declare(options);
    }

    @Override
    public int run() throws IOException {
        Mdp<String, String> mdp;
        try {
            mdp = source.load(console, Set.of(), false).mdp();
        } catch (Faults.Found faults) {
            faults.told().forEach(console::tell);
            console.tell("howard: " + faults.summary()
                    + (faults.count() > Faults.TOLD ? ", of which these are the first" : ""));
            return Howard.BAD_INPUT;
        }
        console.print("states: " + mdp.states().size());
        console.print("state-action pairs: " + mdp.pairCount());
        console.print("transitions: " + mdp.transitionCount());
        console.print("labels: " + some(List.copyOf(mdp.labels())));
        if (!mdp.isStored()) {
            console.print("too large to store, so its structure is not examined");
            return 0;
        }
        Structure<String> structure = Structure.of(mdp);
        console.print("terminal states: " + some(structure.terminal()));
        console.print("unreachable from "
                + (mdp.labels().contains(Mdp.START)
                        ? "the start"
                        : "'" + mdp.states().get(0) + "'") + ": " + some(structure.unreachable()));
        console.print("strongly connected components: " + structure.components() + ", the largest of size "
                + structure.largestComponent());
        return 0;
    }

    private static String some(List<String> names) {
        return names.isEmpty()
                ? "0"
                : names.size()
                        + names.stream()
                                .limit(SHOWN)
                                .collect(Collectors.joining(", ", " (", names.size() > SHOWN ? ", ...)" : ")"));
    }
}
