package dev.howard.io.cassandra;

import static dev.howard.io.cassandra.WildcardFunction.ANY;

import dev.howard.io.base.Lines;
import dev.howard.io.base.Numerals;
import dev.howard.io.base.Pomdps;
import dev.howard.io.base.RoundedSums;
import dev.howard.io.base.StartShares;
import dev.howard.io.base.TextIndex;
import dev.howard.io.data.Model;
import dev.howard.io.data.ReadOptions;
import dev.howard.model.Faults;
import dev.howard.model.Mdp;
import dev.howard.model.ModelException;
import dev.howard.store.IndexedBuilder;
import dev.howard.store.IndexedMdp;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Reads Cassandra's format. Of a POMDP it gives, if asked, the underlying MDP, in which the state can be seen. */
public final class CassandraReader {
    /** Wildcards let a few bytes stand for any number of cells. The largest published models have far fewer. */
    private static final long MAX_CELLS = 200_000_000;

    private static final int MAX_COUNT = 10_000_000;
    private static final double TOLERANCE = 1e-5;

    /** Published files round the start's many small probabilities more coarsely than any row. */
    private static final double START_TOLERANCE = 1e-3;

    private static final Set<String> SECTIONS =
            Set.of("discount", "values", "states", "actions", "observations", "start", "T", "O", "R", "");

    private final Lines lines;
    private final WildcardFunction moves = new WildcardFunction();
    private final WildcardFunction signals = new WildcardFunction();
    private final WildcardFunction rewards = new WildcardFunction();
    private List<String> states = List.of();
    private List<String> actions = List.of();
    private List<String> observations = List.of();
    /** By state, its probability at the start; null if the file does not say. */
    private double @Nullable [] start;

    private @Nullable BigDecimal discount;
    private boolean costs;
    private boolean begun;
    private String token = "";

    private CassandraReader(Lines lines) {
        this.lines = lines;
    }

    public static Model read(Path file, ReadOptions options) throws IOException {
        try (Lines lines = new Lines(file, options.encoding())) {
            CassandraReader reader = new CassandraReader(lines);
            reader.take();
            while (!reader.token.isEmpty()) {
                reader.section();
            }
            return reader.build(options);
        }
    }

    /** Returns the current token, and moves to the next. */
    private String take() throws IOException {
        String taken = token;
        token = "";
        while (token.isEmpty() && (lines.peek() != 0 || lines.next())) {
            token = lines.word();
            if (token.contains("#")) {
                token = token.substring(0, token.indexOf('#'));
                lines.skipRest();
            }
        }
        return taken;
    }

    private boolean skip(String word) throws IOException {
        return token.equals(word) && !take().isEmpty();
    }

    private void section() throws IOException {
        if (!SECTIONS.contains(token)) {
            throw lines.fault(Numerals.quote(token) + " starts no entry; there may be too many numbers before it");
        }
        String name = take();
        String mode = token.equals("include") || token.equals("exclude") ? take() : "";
        lines.require(skip(":"), "a colon must follow " + name);
        boolean sizes = name.equals("states") || name.equals("actions") || name.equals("observations");
        lines.require(!sizes || !begun, name + " must come before start and the entries");
        switch (name) {
            case "discount" -> {
                lines.require(Double.isFinite(lines.real(token)), "the discount must be from 0 to 1");
                discount = Numerals.decimal(take());
            }
            case "values" -> {
                String values = token.toLowerCase(Locale.ROOT);
                lines.require(values.matches("(reward|cost)s?"), "values are reward or cost");
                costs = values.startsWith("cost");
                take();
            }
            case "states" -> states = names();
            case "actions" -> actions = names();
            case "observations" -> observations = names();
            default -> {
                begun = true;
                lines.require(!states.isEmpty() && !actions.isEmpty(), "the states and the actions must come first");
                lines.require(!name.equals("O") || !observations.isEmpty(), "O needs observations");
                switch (name) {
                    case "start" -> start(mode);
                    case "T" -> entry(moves, List.of(actions, states, states));
                    case "O" -> entry(signals, List.of(actions, states, observations));
                    default ->
                        entry(
                                rewards,
                                observations.isEmpty()
                                        ? List.of(actions, states, states)
                                        : List.of(actions, states, states, observations));
                }
            }
        }
    }

    private List<String> names() throws IOException {
        if (!token.isEmpty() && Character.isDigit(token.charAt(0))) {
            int count = Numerals.index(token);
            lines.require(count > 0 && count <= MAX_COUNT, "a count must be from 1 to " + MAX_COUNT);
            take();
            return Numerals.names(() -> count);
        }
        TextIndex names = new TextIndex();
        while (!SECTIONS.contains(token)) {
            lines.require(names.size() == names.add(take()), "a name is listed twice");
        }
        return names.list();
    }

    private int index(List<String> names, String word) {
        int index = names.contains(word) ? names.indexOf(word) : Numerals.index(word);
        if (index < 0 || index >= names.size()) {
            throw lines.fault(Numerals.quote(word) + " was not declared");
        }
        return index;
    }

    private void start(String mode) throws IOException {
        List<String> words = new ArrayList<>();
        while (!SECTIONS.contains(token)) {
            words.add(take());
        }
        lines.require(
                start == null, "there is a start already, or a reset before it; give it once, before the entries");
        if (words.equals(List.of("uniform")) || (states.size() == 1 && mode.isEmpty())) {
            start = uniform(state -> true);
        } else if (mode.isEmpty()
                && words.size() == states.size()
                && !Character.isLetter(words.get(0).charAt(0))) {
            double[] chances = words.stream().mapToDouble(lines::real).toArray();
            double total = Arrays.stream(chances).sum();
            lines.require(
                    Arrays.stream(chances).allMatch(chance -> chance >= 0) && Math.abs(total - 1) <= START_TOLERANCE,
                    "the start's probabilities must not be negative, and must sum to 1, not " + total);
            start = chances;
        } else {
            BitSet among = new BitSet();
            words.forEach(word -> among.set(index(states, word)));
            start = uniform(state -> among.get(state) != mode.equals("exclude"));
        }
    }

    private double[] uniform(IntPredicate among) {
        long count = IntStream.range(0, states.size()).filter(among).count();
        lines.require(count > 0, "the start has no state");
        return IntStream.range(0, states.size())
                .mapToDouble(state -> among.test(state) ? 1.0 / (double) count : 0)
                .toArray();
    }

    /** Some indices, and then a value for each combination of the others. */
    private void entry(WildcardFunction target, List<List<String>> axes) throws IOException {
        int[] at = {ANY, ANY, ANY, ANY};
        int given = 0;
        do {
            at[given] = skip("*") ? ANY : index(axes.get(given), take());
        } while (++given < axes.size() && skip(":"));
        // Some MDPs keep a POMDP's fourth field.
        if (target == rewards && given == 3 && observations.isEmpty() && skip(":")) {
            lines.require(skip("*"), "without observations, a fourth field of R can only be *");
        }
        boolean spread = given < axes.size();
        if (spread && target != rewards && skip("uniform")) {
            target.set(at[0], at[1], ANY, ANY, 1.0 / axes.get(2).size());
            return;
        }
        if (spread) {
            target.set(at[0], at[1], at[2], at[3], 0);
        } else {
            target.set(at[0], at[1], at[2], at[3], lines.real(token), lines.places());
            take();
        }
        if (target == moves && given == 1 && skip("identity")) {
            IntStream.range(0, states.size()).forEach(state -> moves.set(at[0], state, state, ANY, 1));
        } else if (target == moves && given == 2 && skip("reset")) {
            double[] chances = start != null ? start : uniform(state -> true);
            start = chances;
            IntStream.range(0, states.size())
                    .filter(next -> chances[next] != 0)
                    .forEach(next -> moves.set(at[0], at[1], next, ANY, chances[next]));
        } else if (spread) {
            matrix(target, axes, at, given);
        }
    }

    private void matrix(WildcardFunction target, List<List<String>> axes, int[] at, int axis) throws IOException {
        for (at[axis] = 0; at[axis] < axes.get(axis).size(); at[axis]++) {
            if (axis + 1 < axes.size()) {
                matrix(target, axes, at, axis + 1);
                continue;
            }
            lines.require(!SECTIONS.contains(token), "the row or matrix before this has too few numbers");
            double value = lines.real(token);
            take();
            if (value != 0) {
                target.set(at[0], at[1], at[2], at[3], value, lines.places());
            }
        }
    }

    private Model build(ReadOptions options) {
        List<String> notes = new ArrayList<>(Pomdps.admit(!observations.isEmpty(), options.fullyObserved()));
        IndexedBuilder<String, String> builder = new IndexedBuilder<>(states, actions, new Faults());
        builder.costs(costs || options.costs());
        RoundedSums sums = new RoundedSums(options.normalize());
        sums.tolerate(TOLERANCE);
        builder.sums(sums);
        builder.expect((long) states.size() * actions.size(), 0);
        boolean observed = rewards.usesFourth();
        long cells = 0;
        for (int state = 0; state < states.size(); state++) {
            for (int action = 0; action < actions.size(); action++) {
                builder.choice(state, action);
                int[] support = moves.support(action, state, states.size());
                cells += (1L + support.length) * (observed ? observations.size() : 1);
                // The states so far are taken for a fair sample, so that an endless model is refused at once.
                if (cells > MAX_CELLS || (cells > MAX_CELLS / 100 && cells / (state + 1) * states.size() > MAX_CELLS)) {
                    throw new ModelException(
                            "the entries stand for over " + MAX_CELLS + " cells; save so large a model as .npz");
                }
                for (int next : support) {
                    outcomes(builder, action, state, next, observed);
                }
            }
        }
        Mdp<String, String> mdp = builder.build(options.exits());
        Model model = Model.of(
                start == null ? mdp : IndexedMdp.of(mdp).startingIn(StartShares.of(start, notes::add)),
                costs || options.costs());
        return (discount == null ? model : model.discounted(discount))
                .noting(notes)
                .noting(builder.sums().notes());
    }

    private void outcomes(IndexedBuilder<String, String> builder, int action, int state, int next, boolean observed) {
        WildcardFunction.Entry move = moves.entry(action, state, next, ANY);
        double probability = move.value();
        if (!observed || probability == 0) {
            builder.outcome(next, probability, rewards.get(action, state, next, ANY), move.places());
            return;
        }
        int[] seen = signals.support(action, next, observations.size());
        double total = Arrays.stream(seen)
                .mapToDouble(signal -> signals.get(action, next, signal, ANY))
                .sum();
        if (!(Math.abs(total - 1) <= TOLERANCE)) {
            builder.reject("the observations in state '" + states.get(next) + "' have probabilities that sum to "
                    + total + ", not 1");
            return;
        }
        for (int signal : seen) {
            builder.outcome(
                    next,
                    probability * (signals.get(action, next, signal, ANY) / total),
                    rewards.get(action, state, next, signal));
        }
    }
}
