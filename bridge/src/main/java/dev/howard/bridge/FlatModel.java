package dev.howard.bridge;

import static dev.howard.model.ModelException.require;

import dev.howard.io.base.Numerals;
import dev.howard.io.base.RoundedSums;
import dev.howard.io.base.StartShares;
import dev.howard.io.data.Model;
import dev.howard.io.data.ReadOptions;
import dev.howard.io.data.Variables;
import dev.howard.model.Faults;
import dev.howard.model.Mdp;
import dev.howard.model.NumberedMdp;
import dev.howard.model.Objective;
import dev.howard.model.Payout;
import dev.howard.store.GivenRows;
import dev.howard.store.IndexedBuilder;
import dev.howard.store.IndexedMdp;
import dev.howard.store.Numbering;
import dev.howard.store.TransitionSink;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/**
 * A model as plain arrays and lists. Python describes dynamics so, and pickles this form, which must therefore stay
 * readable. It has:
 *
 * <ul>
 *   <li>{@code states} and {@code actions}: their names, or their counts;
 *   <li>by pair: {@code state}, {@code action}, {@code reward}, {@code row} and the {@code named} rewards;
 *   <li>by row, and once more: {@code start}, the place of its first outcome;
 *   <li>by outcome: {@code next}, {@code probability}, {@code ends} and, if there are any, {@code payout}; or {@link FlatRows} in place of rows and outcomes;
 *   <li>{@code exits}, the states without actions; {@code labels}; the start, as whole {@code shares} or as {@code
 *       chances}; and what else a {@link Model} has.
 * </ul>
 */
final class FlatModel {
    private final IntStream.Builder start = IntStream.builder().add(0);
    private final IntStream.Builder next = IntStream.builder();
    private final IntStream.Builder ends = IntStream.builder();
    private final DoubleStream.Builder probability = DoubleStream.builder();
    private final DoubleStream.Builder payout = DoubleStream.builder();
    private int rows;
    private int outcomes;

    private FlatModel() {}

    /** The state, the action and the expected reward of each pair. */
    static Map<String, Object> pairs(Mdp<?, ?> mdp) {
        NumberedMdp numbered = mdp.numbered();
        int[] state = new int[numbered.firstPair(numbered.states())];
        for (int owner = 0; owner < numbered.states(); owner++) {
            Arrays.fill(state, numbered.firstPair(owner), numbered.firstPair(owner + 1), owner);
        }
        return Map.of(
                "state", state,
                "action", IntStream.range(0, state.length).map(numbered::action).toArray(),
                "reward",
                        IntStream.range(0, state.length)
                                .mapToDouble(numbered::reward)
                                .toArray());
    }

    static Map<String, Object> flatten(Model model) {
        Mdp<String, String> mdp = model.mdp();
        NumberedMdp numbered = mdp.numbered();
        Map<String, Object> flat = new HashMap<>(pairs(mdp));
        flat.putAll(
                GivenRows.areDetailed(mdp)
                        ? FlatRows.flatten(mdp)
                        : mdp.hasPayouts() && mdp.keepsPayouts()
                                ? new FlatModel().paying(mdp)
                                : new FlatModel().sharing(numbered));
        flat.putAll(Replies.parts(model));
        flat.put("states", Replies.names(mdp.states()));
        flat.put("actions", Replies.names(mdp.actions()));
        flat.put(
                "exits",
                IntStream.range(0, numbered.states())
                        .filter(state -> GivenRows.isAlwaysTerminal(mdp, state))
                        .toArray());
        flat.put("labels", List.copyOf(mdp.labels()));
        mdp.labels()
                .forEach(label ->
                        flat.put("label:" + label, mdp.select(label).stream().toArray()));
        Optional.ofNullable(IndexedMdp.of(mdp).shares).ifPresent(shares -> flat.put("shares", shares));
        model.objective().ifPresent(objective -> flat.put("objective", Solving.keywords(objective)));
        flat.put("named", List.copyOf(IndexedMdp.of(mdp).namedRewards.keySet()));
        IndexedMdp.of(mdp).namedRewards.forEach((name, rewards) -> flat.put("named:" + name, rewards));
        model.question().ifPresent(question -> FlatQuestion.put(question, flat));
        flat.put("minimize", model.costs());
        flat.put("notes", model.notes());
        flat.put("unrewarded", !model.rewards().read());
        flat.put("structures", model.rewards().structures());
        flat.put("payouts_lost", !mdp.keepsPayouts());
        return flat;
    }

    static Model assemble(Request flat) {
        ReadOptions options = ModelSources.options(flat);
        List<String> states = names(flat, "states");
        List<String> actions = names(flat, "actions");
        Supplier<IndexedBuilder<String, String>> builders = () -> builder(flat, states, actions, options);
        List<String> notes = new ArrayList<>(flat.texts("notes"));
        IndexedMdp<String, String> built;
        if (flat.has("form")) {
            built = FlatRows.buffer(flat).build(states, builders, options.exits(), /* renumber= */ false);
        } else {
            IndexedBuilder<String, String> builder = builders.get();
            addPairs(flat, builder);
            built = builder.build(options.exits());
            notes.addAll(builder.sums().notes());
        }

        Mdp<String, String> mdp = flat.has("chances")
                ? built.startingIn(
                        shares(flat.doubles("chances"), built.states().size(), notes))
                : flat.has("shares") ? built.startingIn(flat.ints("shares")) : built;
        for (String name : flat.texts("named")) {
            mdp = mdp.withNamedRewards(
                    name,
                    ModelChanges.byPair(
                            mdp, flat.ints("state"), flat.ints("action"), flat.doubles("named:" + name), _ -> {}));
        }
        Optional<Objective> objective = flat.has("objective")
                ? Optional.of(Solving.goal(flat.part("objective")).resolve(Optional.empty(), options.costs()))
                : Optional.empty();
        return new Model(
                mdp,
                objective,
                options.costs(),
                variables(flat),
                notes,
                new Model.Rewards(!flat.flag("unrewarded"), flat.texts("structures")),
                FlatQuestion.read(flat));
    }

    private static IndexedBuilder<String, String> builder(
            Request flat, List<String> states, List<String> actions, ReadOptions options) {
        IndexedBuilder<String, String> builder = new IndexedBuilder<>(states, actions, new Faults());
        builder.costs(options.costs());
        builder.sums(new RoundedSums(options.normalize()));
        if (flat.flag("payouts_lost")) {
            builder.forgetPayouts();
        }
        Arrays.stream(flat.ints("exits")).forEach(builder::terminal);
        for (String label : flat.texts("labels")) {
            Arrays.stream(flat.ints("label:" + label)).forEach(builder.label(label)::set);
        }
        return builder;
    }

    /** By state, its whole share of a start that is given as probabilities. */
    static int[] shares(double[] chances, int states, List<String> notes) {
        require(
                chances.length == states
                        && Arrays.stream(chances).allMatch(chance -> chance >= 0)
                        && Math.abs(Arrays.stream(chances).sum() - 1) <= RoundedSums.TOLERANCE,
                "a start distribution needs a probability for each of the " + states
                        + " states, and they must sum to 1");
        return StartShares.of(chances, notes::add);
    }

    private static void addPairs(Request flat, IndexedBuilder<?, ?> builder) {
        int[] state = flat.ints("state");
        int[] action = flat.ints("action");
        double[] reward = flat.doubles("reward");
        int[] row = flat.ints("row");
        int[] start = flat.ints("start");
        int[] next = flat.ints("next");
        int[] ends = flat.ints("ends");
        double[] probability = flat.doubles("probability");
        double[] payout = flat.has("payout") ? flat.doubles("payout") : null;
        builder.expect(state.length, next.length);
        for (int pair = 0; pair < state.length; pair++) {
            builder.choice(state[pair], action[pair]);
            boolean kept = builder.reward(reward[pair]);
            for (int k = start[row[pair]]; kept && k < start[row[pair] + 1]; k++) {
                builder.outcome(
                        next[k], probability[k], payout == null ? 0 : payout[k], ends[k] != 0, TransitionSink.EXACT);
            }
        }
    }

    private static List<String> names(Request flat, String kind) {
        return flat.arguments().get(kind) instanceof Number count
                ? Numerals.names(count::intValue)
                : Numbering.distinct(flat.texts(kind), kind);
    }

    private static Variables variables(Request flat) {
        List<List<String>> parts = flat.list("parts").stream()
                .map(own -> ((List<?>) own).stream().map(String.class::cast).toList())
                .toList();
        return parts.isEmpty() ? Variables.NONE : new Variables(flat.texts("variables"), parts::get);
    }

    /** Each distinct row once. */
    private Map<String, Object> sharing(NumberedMdp numbered) {
        int[] rowOfDistribution = new int[numbered.distributions()];
        Arrays.fill(rowOfDistribution, -1);
        int[] row = new int[numbered.firstPair(numbered.states())];
        for (int pair = 0; pair < row.length; pair++) {
            int distribution = numbered.distribution(pair);
            if (rowOfDistribution[distribution] < 0) {
                int steps = numbered.steps(pair);
                for (int k = 0; k < numbered.outcomes(pair); k++) {
                    add(numbered.next(pair, k), numbered.probability(pair, k), k >= steps);
                }
                rowOfDistribution[distribution] = endRow();
            }
            row[pair] = rowOfDistribution[distribution];
        }
        return arrays(row);
    }

    /** A row for each pair, with all rewards on the outcomes. */
    private Map<String, Object> paying(Mdp<String, String> mdp) {
        for (String state : mdp.states()) {
            for (String action : mdp.actions(state)) {
                for (Payout<String> paid : mdp.payouts(state, action)) {
                    String entered = paid.outcome().next();
                    add(
                            entered == null ? NumberedMdp.NOWHERE : mdp.indexOf(entered),
                            paid.outcome().probability(),
                            paid.outcome().terminal());
                    payout.add(paid.reward());
                }
                endRow();
            }
        }
        Map<String, Object> arrays = arrays(IntStream.range(0, rows).toArray());
        arrays.put("reward", new double[rows]);
        arrays.put("payout", payout.build().toArray());
        return arrays;
    }

    private void add(int state, double chance, boolean terminal) {
        next.add(state);
        probability.add(chance);
        ends.add(terminal ? 1 : 0);
        outcomes++;
    }

    private int endRow() {
        start.add(outcomes);
        return rows++;
    }

    private Map<String, Object> arrays(int[] row) {
        return new HashMap<>(Map.of(
                "row", row,
                "start", start.build().toArray(),
                "next", next.build().toArray(),
                "ends", ends.build().toArray(),
                "probability", probability.build().toArray()));
    }
}
