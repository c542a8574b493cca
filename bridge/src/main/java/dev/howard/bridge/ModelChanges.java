package dev.howard.bridge;

import static dev.howard.model.ModelException.require;

import dev.howard.io.base.Numerals;
import dev.howard.io.data.Model;
import dev.howard.io.data.Question;
import dev.howard.model.Mdp;
import dev.howard.model.ModelException;
import dev.howard.model.NumberedMdp;
import dev.howard.store.GivenRows;
import dev.howard.store.IndexedMdp;
import java.util.Arrays;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntConsumer;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** One model from another. */
final class ModelChanges {
    private ModelChanges() {}

    /** With rewards by their name, by pair, or by given states and actions. An infinite loss removes its action. */
    static Reply rewards(Request request) {
        Model model = request.model();
        Mdp<String, String> mdp = model.mdp();
        if (request.isText("rewards")) {
            return Replies.model(model.earning(request.text("rewards")));
        }
        double removal = model.costs() ? Double.POSITIVE_INFINITY : Double.NEGATIVE_INFINITY;
        double[] given = request.doubles("rewards");
        double[] rewards = request.has("state")
                ? byPair(mdp, request.ints("state"), request.ints("action"), given, removal)
                : given;
        if (GivenRows.areDetailed(mdp) || Arrays.stream(rewards).noneMatch(reward -> reward == removal)) {
            return Replies.model(rewarded(model, mdp.withRewards(rewards)));
        }
        double[] finite = Arrays.stream(rewards)
                .map(reward -> reward == removal ? 0 : reward)
                .toArray();
        Model changed = rewarded(model, mdp.withRewards(finite));

        Map<String, Object> flat = FlatModel.flatten(changed);
        flat.put("reward", rewards);
        return Replies.model(FlatModel.assemble(new Request(flat, request.job())));
    }

    static Reply label(Request request) {
        Model model = request.model();
        IndexedMdp<String, String> mdp = IndexedMdp.of(model.mdp());
        String name = request.text("name");
        require(!mdp.labels().contains(name), "the model has a label '" + name + "' already; choose another name");
        BitSet members = new BitSet();
        Arrays.stream(request.ints("states")).forEach(members::set);
        Map<String, BitSet> labels = new LinkedHashMap<>(mdp.labels);
        labels.put(name, members);
        return Replies.model(model.with(mdp.labelled(labels)));
    }

    /** With further rewards under a name, by pair or by given states and actions. */
    static Reply namedRewards(Request request) {
        Mdp<String, String> mdp = request.model().mdp();
        double[] given = request.doubles("rewards");
        double[] rewards = request.has("state")
                ? byPair(mdp, request.ints("state"), request.ints("action"), given, _ -> {})
                : given;
        return Replies.model(request.model().with(mdp.withNamedRewards(request.text("name"), rewards)));
    }

    /**
     * A reader numbers states and actions as it meets them. Where their names are 0, 1, 2 and so on in another order, a user
     * would still index arrays by name, so each gets the number that it spells.
     */
    static Model numberedByName(Model model, Job job) {
        int[] states = spelt(model.mdp().states());
        int[] actions = spelt(model.mdp().actions());
        if (isIdentity(states) && isIdentity(actions)) {
            return model;
        }
        Map<String, Object> flat = FlatModel.flatten(model);
        Request old = new Request(Map.copyOf(flat), job);
        flat.put("states", moved(states, model.mdp().states()::get));
        flat.put("actions", moved(actions, model.mdp().actions()::get));
        Stream.of("action", "given:action")
                .filter(old::has)
                .forEach(name -> flat.put(name, mapped(old.ints(name), actions)));
        Stream.of("state", "next", "exits", "given:state", "given:next", FlatQuestion.STATES)
                .filter(old::has)
                .forEach(name -> flat.put(name, mapped(old.ints(name), states)));
        old.texts("labels").forEach(label -> flat.put("label:" + label, mapped(old.ints("label:" + label), states)));
        model.question()
                .map(Question::finalValues)
                .filter(last -> last.length > 0)
                .ifPresent(last -> flat.put(
                        FlatQuestion.FINAL_VALUES,
                        moved(states, state -> last[state]).stream()
                                .mapToDouble(value -> value)
                                .toArray()));
        if (old.has("shares")) {
            flat.put(
                    "shares",
                    moved(states, state -> old.ints("shares")[state]).stream()
                            .mapToInt(share -> share)
                            .toArray());
        }
        if (!old.list("parts").isEmpty()) {
            flat.put("parts", moved(states, model.variables().values()));
        }
        return FlatModel.assemble(new Request(flat, job));
    }

    private static Model rewarded(Model model, Mdp<String, String> mdp) {
        return new Model(mdp, model.objective(), model.costs(), model.variables(), model.notes());
    }

    /** Each pair of the model must be given. One that it lacks may only be said to be unavailable, unless its state is terminal. */
    private static double[] byPair(Mdp<String, String> mdp, int[] state, int[] action, double[] given, double removal) {
        return byPair(mdp, state, action, given, k -> {
            if (given[k] != removal
                    && !Double.isNaN(given[k])
                    && !mdp.isTerminal(mdp.states().get(state[k]))) {
                throw new ModelException("state '" + mdp.states().get(state[k]) + "' has no action '"
                        + mdp.actions().get(action[k]) + "' to earn " + given[k] + "; give it "
                        + Numerals.format(removal)
                        + ", or begin with a model in which every action that may be needed has a finite reward");
            }
        });
    }

    /** In the model's order, with NaN for a pair that is not given. {@code lacking} gets the place of each that the model lacks. */
    static double[] byPair(Mdp<String, String> mdp, int[] state, int[] action, double[] given, IntConsumer lacking) {
        NumberedMdp numbered = mdp.numbered();
        double[] rewards = new double[numbered.firstPair(numbered.states())];
        Arrays.fill(rewards, Double.NaN);
        int pair = -1;
        for (int k = 0; k < given.length; k++) {
            int found = find(numbered, state[k], action[k], pair + 1);
            if (found >= 0) {
                pair = found;
                rewards[pair] = given[k];
            } else {
                lacking.accept(k);
            }
        }
        return rewards;
    }

    /** The pair of a state and an action, or -1. They mostly come in order, so a guess is tried first. */
    private static int find(NumberedMdp numbered, int state, int action, int guess) {
        int first = numbered.firstPair(state);
        int end = numbered.firstPair(state + 1);
        if (guess >= first && guess < end && numbered.action(guess) == action) {
            return guess;
        }
        for (int pair = first; pair < end; pair++) {
            if (numbered.action(pair) == action) {
                return pair;
            }
        }
        return -1;
    }

    /** By place, the number that the name spells, if all are below their count; otherwise the place itself. */
    private static int[] spelt(List<String> names) {
        int[] numbers = names.stream()
                .mapToInt(Numerals::index)
                .takeWhile(number -> number >= 0 && number < names.size())
                .toArray();
        return numbers.length == names.size()
                ? numbers
                : IntStream.range(0, names.size()).toArray();
    }

    private static boolean isIdentity(int[] numbers) {
        return IntStream.range(0, numbers.length).allMatch(k -> numbers[k] == k);
    }

    private static int[] mapped(int[] old, int[] numbers) {
        return Arrays.stream(old)
                .map(number -> number < 0 ? number : numbers[number])
                .toArray();
    }

    private static <T> List<T> moved(int[] numbers, IntFunction<T> item) {
        int[] old = new int[numbers.length];
        IntStream.range(0, numbers.length).forEach(k -> old[numbers[k]] = k);
        return Arrays.stream(old).mapToObj(item).toList();
    }
}
