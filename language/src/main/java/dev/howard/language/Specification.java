package dev.howard.language;

import static dev.howard.model.ModelException.require;

import dev.howard.io.base.Input;
import dev.howard.io.base.Numerals;
import dev.howard.io.data.Answer;
import dev.howard.io.data.Model;
import dev.howard.io.data.Question;
import dev.howard.io.data.ReadOptions;
import dev.howard.language.explore.Plan;
import dev.howard.language.expression.Expr;
import dev.howard.language.program.Program;
import dev.howard.language.program.Reward;
import dev.howard.model.Exits;
import dev.howard.model.Mdp;
import dev.howard.model.ModelException;
import dev.howard.solve.Solver;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.LongConsumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A model in the PRISM language or in JANI, with its properties.
 *
 * <pre>{@code
 * Specification protocol = Specification.of(Path.of("retry.prism")).set("TRIES", 3);
 * Answer answer = protocol.answer("Pmax=? [ F \"sent\" ]");
 * Model whole = protocol.model();
 * }</pre>
 *
 * <p>It is immutable: each setting returns a new one. Each result reads the files anew, and throws {@link ModelException} with the line
 * and the column of a fault.
 */
public final class Specification {
    /** The default limit on the states. */
    public static final int MAX_STATES = 20_000_000;

    /** Rewards may be missing, since it is not known whether they will be needed. */
    private static final ReadOptions LENIENT = new ReadOptions(
            StandardCharsets.UTF_8,
            Exits.DECLARED,
            /* costs= */ false,
            Optional.empty(),
            /* rewardsNeeded= */ false,
            Optional.empty());

    private final Path file;
    private final @Nullable Path propertyFile;
    private final Map<String, String> constants;
    private final ReadOptions options;
    private final int maxStates;
    private final LongConsumer watcher;

    private Specification(
            Path file,
            @Nullable Path propertyFile,
            Map<String, String> constants,
            ReadOptions options,
            int maxStates,
            LongConsumer watcher) {
        this.file = file;
        this.propertyFile = propertyFile;
        this.constants = constants;
        this.options = options;
        this.maxStates = maxStates;
        this.watcher = watcher;
    }

    /** That of a file, which is JANI if its name ends in .jani. It may be packed with gzip. */
    public static Specification of(Path file) {
        return new Specification(file, /* propertyFile= */ null, Map.of(), LENIENT, MAX_STATES, _ -> {});
    }

    /** Whether a file's ending is .prism, .nm, .pm, .sm or .jani. */
    public static boolean isOne(Path file) {
        return List.of("prism", "nm", "pm", "sm", "jani").contains(Input.extension(file));
    }

    /** Gives a constant its value: a number or a truth, or the text of one. */
    public Specification set(String constant, Object value) {
        return set(Map.of(constant, value));
    }

    /** The same for several. */
    public Specification set(Map<String, ?> values) {
        Map<String, String> more = new LinkedHashMap<>(constants);
        values.forEach((constant, value) -> more.put(constant, value.toString()));
        return new Specification(file, propertyFile, more, options, maxStates, watcher);
    }

    /** Takes the properties from a file in PRISM's syntax, in place of those of a JANI model. */
    public Specification properties(Path other) {
        return new Specification(file, other, constants, options, maxStates, watcher);
    }

    /** Sets the encoding, the rewards, and the labels or conditions that end the process. */
    public Specification reading(ReadOptions other) {
        String idle = other.sheet().isPresent()
                ? "--sheet"
                : other.fullyObserved() ? "--fully-observed" : other.exits().infer() ? "--infer-terminal" : null;
        require(idle == null, idle + " has no effect on a PRISM or JANI model; leave it out");
        return new Specification(file, propertyFile, constants, other, maxStates, watcher);
    }

    /** Sets the number of states beyond which the model is refused. */
    public Specification maxStates(int most) {
        require(most >= 1, "the limit on states must be 1 or more, not " + most);
        return new Specification(file, propertyFile, constants, options, most, watcher);
    }

    /** Tells a watcher the number of states now and then, while they are explored. */
    public Specification watch(LongConsumer other) {
        return new Specification(file, propertyFile, constants, options, maxStates, other);
    }

    /** The names of its properties, or the text of those that have none. */
    public List<String> properties() {
        return DeepStack.run(() -> List.copyOf(read().properties().keySet()));
    }

    /** Answers a property, given by its name or as text, with the solver's default settings. */
    public Answer answer(String property) {
        Model model = model(property);
        Solver<String, String> solver = model.solver(model.objective().orElseThrow());
        return model.question()
                .orElseThrow()
                .judge(
                        Answer.of(solver.solve(), model.variables(), Map.of(), model.notes()),
                        solver,
                        /* optimal= */ true);
    }

    /** All states that can be reached, with the model's labels, and with its only reward structure or the chosen one. */
    public Model model() {
        return DeepStack.run(() -> whole(read()));
    }

    /** The states that decide a property. The model states its objective, and has its {@link Question}. */
    public Model model(String property) {
        return models(List.of(property)).getFirst();
    }

    /** The same for several. They share one exploration, but for those that have to count steps or rewards. */
    public List<Model> models(List<String> properties) {
        require(
                options.rewards().isEmpty()
                        && options.namedRewards().isEmpty()
                        && options.exits().terminal().isEmpty(),
                "a property says which rewards count and where the process ends; leave out --rewards, --subject-to and --terminal, or else the property");
        return DeepStack.run(() -> {
            Source source = read();
            List<Posed> all = properties.stream()
                    .map(each -> Posed.of(source.property(each), source.program()))
                    .toList();
            List<Posed> sharing =
                    all.stream().filter(posed -> posed.counters().isEmpty()).toList();
            Labelling shared = sharing.isEmpty() ? null : explore(source, sharing);
            return all.stream()
                    .map(posed -> (shared != null && posed.counters().isEmpty()
                                    ? shared
                                    : explore(source, List.of(posed)))
                            .model(posed))
                    .toList();
        });
    }

    private Source read() {
        Source source = Source.read(file, propertyFile, constants, options.encoding());
        require(
                !options.normalize() || !source.program().hasIntervals(),
                "intervals have no sum to scale; leave --normalize out");
        return source;
    }

    private Labelling explore(Source source, List<Posed> all) {
        Posed first = all.getFirst();
        List<Reward> rewards = all.stream()
                .flatMap(posed -> Stream.ofNullable(posed.reward()))
                .distinct()
                .toList();
        Plan plan = new Plan(
                first.program(),
                all.size() == 1 ? first.stop() : Expr.FALSE,
                rewards,
                first.counters(),
                options.normalize(),
                maxStates,
                watcher);
        return new Labelling(
                source,
                plan,
                all.stream()
                        .flatMap(posed -> Stream.of(
                                posed.target(), posed.avoid(), posed.property().states()))
                        .toList(),
                /* costs= */ false);
    }

    private Model whole(Source source) {
        Program program = source.program();
        List<String> structures = List.copyOf(program.rewards().keySet());
        Reward chosen = options.rewards()
                .map(name -> reward(name, program))
                .orElse(structures.size() == 1 ? program.rewards().get(structures.getFirst()) : null);
        if (chosen == null && options.rewardsNeeded()) {
            throw new ModelException(file + ": "
                    + (structures.isEmpty()
                            ? "the model has no rewards; give --rewards steps"
                            : "its reward structures are " + structures + "; choose one with --rewards NAME")
                    + ", or ask a --property");
        }
        Map<String, Reward> named = new LinkedHashMap<>();
        options.namedRewards().forEach(name -> named.put(name, reward(name, program)));
        List<Reward> rewards = Stream.concat(Stream.of(chosen == null ? Reward.NONE : chosen), named.values().stream())
                .distinct()
                .toList();
        Expr stop = options.exits().terminal().stream().map(source::condition).reduce(Expr.FALSE, Expr::or);
        Labelling found = new Labelling(
                source,
                new Plan(program, stop, rewards, List.of(), options.normalize(), maxStates, watcher),
                List.of(),
                options.costs());
        Model model = found.model(/* reward= */ null, new Model.Rewards(chosen != null, structures));
        for (Map.Entry<String, Reward> each : named.entrySet()) {
            model = model.with(model.mdp().withNamedRewards(each.getKey(), found.byPair(each.getValue())));
        }
        return model;
    }

    /** A structure by its name or its number from 1; or the steps; or the time in a label. */
    private static Reward reward(String name, Program program) {
        Map<String, Reward> known = new LinkedHashMap<>(program.rewards());
        known.putIfAbsent(Mdp.STEPS, Reward.STEPS);
        program.labels().forEach((label, condition) -> known.putIfAbsent(label, Reward.ofState(condition)));
        int place = Numerals.index(name) - 1;
        Reward found = known.containsKey(name)
                        || place < 0
                        || place >= program.rewards().size()
                ? known.get(name)
                : List.copyOf(known.values()).get(place);
        if (found == null) {
            throw new ModelException("the model has no rewards named " + Numerals.quote(name) + "; it has "
                    + String.join(", ", known.keySet()));
        }
        return found;
    }
}
