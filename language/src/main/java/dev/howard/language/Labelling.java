package dev.howard.language;

import dev.howard.io.data.Model;
import dev.howard.io.data.Question;
import dev.howard.io.data.Question.Filter;
import dev.howard.io.data.Variables;
import dev.howard.io.text.Wording;
import dev.howard.language.explore.Explored;
import dev.howard.language.explore.Plan;
import dev.howard.language.explore.StateSpace;
import dev.howard.language.expression.Expr;
import dev.howard.language.program.Program;
import dev.howard.language.program.Property;
import dev.howard.language.program.Property.Instant;
import dev.howard.language.program.Reward;
import dev.howard.model.Mdp;
import dev.howard.model.Objective;
import dev.howard.sparse.Choices;
import dev.howard.store.IndexedMdp;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** An explored program with its labels, and with the states in which some further conditions hold. */
final class Labelling {
    static final String DEADLOCK = "deadlock";

    private final Source source;
    private final Plan plan;
    private final Explored explored;
    private final Map<String, Expr> labels = new LinkedHashMap<>();
    private final Map<Expr, BitSet> sets = new HashMap<>();

    /** The parts of its states. They know the source, so that a later condition may use its constants and formulas. */
    record Parts(Source source, StateSpace space) implements IntFunction<List<String>> {
        @Override
        public List<String> apply(int state) {
            return space.parts(state);
        }
    }

    Labelling(Source source, Plan plan, List<Expr> further, boolean costs) {
        this.source = source;
        this.plan = plan;
        explored = Explored.of(plan, costs);
        labels.put(Mdp.START, Program.INITIAL);
        labels.put(DEADLOCK, Program.DEADLOCK);
        labels.putAll(source.program().labels());
        List<Expr> all = Stream.concat(labels.values().stream(), further.stream())
                .distinct()
                .toList();
        List<BitSet> found = explored.space().where(all);
        all.forEach(condition -> sets.put(condition, found.get(sets.size())));
    }

    /** The model, earning one of the plan's rewards, or else the first if there is one. */
    Model model(@Nullable Reward reward, Model.Rewards rewards) {
        StateSpace space = explored.space();
        Map<String, BitSet> named = new LinkedHashMap<>();
        labels.forEach((name, condition) -> named.put(name, where(condition)));
        Mdp<String, String> mdp = explored.mdp().labelled(named);
        List<String> notes = new ArrayList<>();
        if (!space.deadlocks.isEmpty()) {
            notes.add("deadlocks: no command is enabled in " + Wording.count(space.deadlocks.cardinality(), "state")
                    + ", so the process stays there; the label deadlock has them");
        }
        if (explored.hasScaled()) {
            notes.add("the probabilities of some commands were scaled to sum to 1");
        }
        return new Model(
                reward == null || plan.rewards().indexOf(reward) == 0 ? mdp : mdp.withRewards(byPair(reward)),
                Optional.empty(),
                mdp.hasCosts(),
                new Variables(space.variables(), new Parts(source, space)),
                notes,
                rewards);
    }

    /** One of the plan's rewards. */
    double[] byPair(Reward reward) {
        int index = plan.rewards().indexOf(reward);
        Choices choices = explored.mdp().choices();
        return index == 0
                ? Arrays.copyOf(choices.reward, choices.pairs())
                : explored.laterRewards().get(index - 1);
    }

    /** The model for a property, whose conditions and reward the exploration has seen to. */
    Model model(Posed posed) {
        Property property = posed.property();
        Model model = model(posed.reward(), Model.Rewards.OWN);
        Map<String, BitSet> named = new LinkedHashMap<>(IndexedMdp.of(model.mdp()).labels);
        Objective objective = posed.objective();
        objective = new Objective(
                objective.criterion(),
                objective.exactDiscount(),
                objective.direction(),
                objective.horizon(),
                objective.target().map(name -> label(name, posed.target(), named)),
                objective.avoid().map(name -> label(name, posed.avoid(), named)),
                0,
                objective.nature());
        Mdp<String, String> mdp = IndexedMdp.of(model.mdp()).labelled(named);
        int[] states = where(property.states()).stream().toArray();
        property.place()
                .require(states.length > 0, "the filter takes no state that can be reached; change its condition");
        property.place()
                .require(
                        states.length == 1 || property.filter() != Filter.STATE,
                        "the filter 'state' needs one state, and has " + states.length + "; use min, max or avg");
        double[] last = property.measure() instanceof Instant instant
                ? explored.space().values(instant.value())
                : new double[0];
        if (last.length > 0 && !plan.rewards().isEmpty()) {
            mdp = mdp.withRewards(new double[(int) mdp.pairCount()]);
        }
        Question question = new Question(
                property.title(),
                property.filter(),
                states,
                property.threshold(),
                posed.isComplement(),
                !posed.counters().isEmpty(),
                last);
        return new Model(
                        mdp,
                        Optional.of(objective),
                        objective.minimize(),
                        model.variables(),
                        model.notes(),
                        Model.Rewards.OWN,
                        Optional.of(question))
                .noting(
                        posed.isComplement()
                                ? List.of(
                                        "the values by state are the chances that the formula fails, and the answer is 1 minus those")
                                : List.of());
    }

    /** The name of a label with just this condition, which is added if there is none. */
    private String label(String fallback, Expr condition, Map<String, BitSet> named) {
        for (Map.Entry<String, Expr> label : labels.entrySet()) {
            if (label.getValue().equals(condition)) {
                return label.getKey();
            }
        }
        StringBuilder name = new StringBuilder(fallback);
        while (named.putIfAbsent(name.toString(), where(condition)) != null) {
            name.append('_');
        }
        return name.toString();
    }

    private BitSet where(Expr condition) {
        return Objects.requireNonNull(sets.get(condition));
    }
}
