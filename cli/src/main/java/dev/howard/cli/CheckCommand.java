package dev.howard.cli;

import dev.howard.analyze.Structure;
import dev.howard.io.data.Model;
import dev.howard.io.text.Wording;
import dev.howard.model.Faults;
import dev.howard.model.Form;
import dev.howard.model.Mdp;
import java.io.IOException;
import java.util.List;
import java.util.stream.Collectors;

final class CheckCommand implements Subcommand {
    private static final int MAX_NAMES_SHOWN = 10;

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
        source.requireUseOfMinimize();
        Model model;
        try {
            model = source.loadAlone(console);
        } catch (Faults.Found faults) {
            faults.told().forEach(console::tell);
            console.tell("howard: " + faults.summary()
                    + (faults.count() > Faults.TOLD ? ", of which these are the first" : ""));
            return Howard.BAD_INPUT;
        }
        Mdp<String, String> mdp = model.mdp();
        console.print("states: " + mdp.states().size());
        console.print("state-action pairs: " + mdp.pairCount());
        console.print("transitions: " + mdp.transitionCount());
        if (mdp.form() != Form.PLAIN) {
            console.print("outcomes have: " + Wording.name(mdp.form()));
        }
        if (mdp.steps().isPresent()) {
            console.print("steps: " + mdp.steps().getAsInt() + ", of which the other lines describe the first");
        }
        console.print("labels: " + some(List.copyOf(mdp.labels())));
        Model.Rewards rewards = model.rewards();
        if (!rewards.read() || !rewards.structures().isEmpty()) {
            console.print("reward structures: " + some(rewards.structures(), Integer.MAX_VALUE));
        }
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
        return some(names, MAX_NAMES_SHOWN);
    }

    private static String some(List<String> names, int shown) {
        return names.isEmpty()
                ? "0"
                : names.size()
                        + names.stream()
                                .limit(shown)
                                .collect(Collectors.joining(", ", " (", names.size() > shown ? ", ...)" : ")"));
    }
}
