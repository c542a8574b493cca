package dev.howard.report;

import dev.howard.analyze.Comparison;
import dev.howard.analyze.Starts;
import dev.howard.examples.Example;
import dev.howard.io.code.Problems;
import dev.howard.io.data.Analyses;
import dev.howard.io.data.Answer;
import dev.howard.io.data.Model;
import dev.howard.io.data.Variables;
import dev.howard.model.Mdp;
import dev.howard.model.Objective;
import dev.howard.model.Policy;
import dev.howard.solve.Solver;
import dev.howard.store.IndexedList;
import java.util.List;
import java.util.Map;

/** Reports to test. */
final class Pages {
    static final String HOSTILE = "</script><img src=x onerror=alert(1)>";

    private Pages() {}

    static Report example(String title) {
        return example(title, Map.of());
    }

    static Report example(String title, Map<String, String> settings) {
        Model model = Problems.build(Example.titled(title).create(), settings);
        return of(title, model.mdp(), model.objective().orElseThrow(), model.variables());
    }

    static Report example(String title, Objective objective) {
        Model model = Problems.build(Example.titled(title).create(), Map.of());
        return of(title, model.mdp(), objective, model.variables());
    }

    /** Of the uniform policy, with a limit on the rounds. */
    static Report comparison(String title, long rounds) {
        Model model = Problems.build(Example.titled(title).create(), Map.of());
        Comparison<String, String> comparison = Comparison.of(
                Solver.of(model.mdp(), model.objective().orElseThrow()).maxRounds(rounds),
                Policy.uniform(),
                Starts.of(model.mdp()));
        Answer answer = Answer.of(comparison.current(), model.variables(), Map.of(), List.of());
        return Report.of(title, answer, Analyses.compare(answer, comparison)).beside(comparison, "uniform");
    }

    /** The name is that of a state, an action, a variable, the target and the page. */
    static Report hostile() {
        Mdp<String, String> mdp = Mdp.<String, String>builder()
                .add("<!--<script>", HOSTILE, HOSTILE, 1, 1)
                .add(HOSTILE, "{{title}}", HOSTILE, 1, 0)
                .build();
        return of(HOSTILE, mdp, Objective.total().until(HOSTILE), Variables.ofJoined(List.of(HOSTILE), mdp.states()));
    }

    /** A ring of states, each with two actions, that count through so many variables of so many levels. */
    static Report lattice(int variables, int levels, String padding) {
        int states = (int) Math.round(Math.pow(levels, variables));
        Mdp<Integer, String> ring = Mdp.explore(0, (at, actions) -> {
            actions.add("stay" + padding).reward(Math.sin(at)).to(at, 1);
            actions.add("go" + padding).reward(Math.cos(at / 1000.0)).to((at + 1) % states, 1);
        });
        List<String> padded = new IndexedList<>(
                () -> states,
                at -> at + padding,
                name -> Integer.parseInt(name.toString().replace(padding, "")));
        Mdp<String, String> mdp = ring.renamed(padded, action -> action);
        List<String> names = List.of("a", "b", "c", "d", "e", "f").subList(0, variables);
        Variables parts = new Variables(
                names,
                state -> names.stream()
                        .map(name -> Integer.toString(state / (int) Math.pow(levels, names.indexOf(name)) % levels))
                        .toList());
        return of("lattice", mdp, Objective.discounted(0.5), parts);
    }

    static Report of(String title, Mdp<String, String> mdp, Objective objective, Variables variables) {
        Answer answer = Answer.of(Solver.solve(mdp, objective), variables, Map.of(), List.of())
                .completed();
        return Report.of(title, answer).replaying();
    }
}
