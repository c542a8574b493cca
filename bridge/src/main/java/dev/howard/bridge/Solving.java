package dev.howard.bridge;

import static dev.howard.model.ModelException.require;

import dev.howard.analyze.Starts;
import dev.howard.io.Policies;
import dev.howard.io.base.Numerals;
import dev.howard.io.checkpoint.Checkpoint;
import dev.howard.io.data.Answer;
import dev.howard.io.data.Goal;
import dev.howard.io.data.Model;
import dev.howard.io.data.Question;
import dev.howard.io.text.Wording;
import dev.howard.language.Conditions;
import dev.howard.method.Evaluation;
import dev.howard.method.Method;
import dev.howard.method.Status;
import dev.howard.model.Form;
import dev.howard.model.Limit;
import dev.howard.model.Mdp;
import dev.howard.model.ModelException;
import dev.howard.model.Objective;
import dev.howard.model.Objective.Criterion;
import dev.howard.model.Policy;
import dev.howard.solve.Deadline;
import dev.howard.solve.Improvement;
import dev.howard.solve.Solution;
import dev.howard.solve.Solver;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;

/** A solver for a request's model and keywords, and the operations whose result is a solution. */
final class Solving {
    /** So long may a solve keep the caller's thread from seeing Ctrl-C. */
    private static final Duration MAX_HURRIED_TIME = Duration.ofMillis(200);

    final Mdp<String, String> mdp;
    final Objective objective;

    private final Request request;
    private final Model model;
    private final List<String> notes;
    private final List<String> starts;
    private final long started = System.nanoTime();

    Solving(Request request) {
        this.request = request;
        Goal goal = goal(request);
        objective = goal.resolve(request.model());
        model = prepared(request, objective);
        mdp = model.mdp();
        require(goal.nature() == null || mdp.form() == Form.INTERVALS, Objective.NO_INTERVALS);
        if (!model.rewards().read() && objective.criterion() != Criterion.REACH) {
            List<String> structures = model.rewards().structures();
            throw new ModelException(
                    structures.isEmpty()
                            ? "the model has no rewards; give it a column reward or cost, or use with_rewards"
                            : "the model's reward structures are " + structures + "; read it with --rewards NAME");
        }
        require(model.question().isEmpty() || !request.has("final_values"), Question.NO_FINAL_VALUES);
        notes = new ArrayList<>(model.notes());
        goal.note().ifPresent(notes::add);
        starts = starts(request, mdp, notes);
        if (model.question().isPresent()
                && !List.of("solve", "evaluate", "plan").contains(request.text("op"))) {
            model.requireAnswerAt(starts);
        }
    }

    static Goal goal(Request request) {
        return new Goal(
                request.has("discount") ? discount(request) : null,
                request.has("criterion") ? request.constant("criterion", Criterion.class) : null,
                request.has("horizon") ? request.count("horizon") : null,
                request.textOrNull("target"),
                request.textOrNull("avoid"),
                request.has("minimize") ? request.flag("minimize") : null,
                request.has("temperature") ? request.number("temperature") : null,
                request.has("nature") ? request.constant("nature", Objective.Nature.class) : null);
    }

    /** The request's model, with labels for its expressions, and the intervals of its confidence. */
    static Model prepared(Request request, Objective objective) {
        Deadline deadline = request.has("time_limit") ? Deadline.after(seconds(request, "time_limit")) : Deadline.NONE;
        List<String> texts = new ArrayList<>();
        objective.target().ifPresent(texts::add);
        objective.avoid().ifPresent(texts::add);
        if (request.isText("start")) {
            texts.add(request.text("start"));
        }
        Model model = texts.isEmpty() ? request.model() : Conditions.labelling(request.model(), texts);
        return request.has("confidence") ? model.within(request.number("confidence"), objective, deadline) : model;
    }

    /** The inverse of {@link #goal}. */
    static Map<String, Object> keywords(Objective objective) {
        Map<String, Object> keywords = new HashMap<>();
        keywords.put("discount", objective.exactDiscount().toString());
        keywords.put("criterion", Wording.name(objective.criterion()));
        keywords.put("minimize", objective.minimize());
        if (objective.isSoft()) {
            keywords.put("temperature", objective.temperature());
        }
        if (objective.nature() == Objective.Nature.BEST) {
            keywords.put("nature", "best");
        }
        objective.horizon().ifPresent(steps -> keywords.put("horizon", steps));
        objective.target().ifPresent(label -> keywords.put("target", label));
        objective.avoid().ifPresent(label -> keywords.put("avoid", label));
        return keywords;
    }

    /** The states that the request starts in, by a label, by their numbers or by their probabilities; or none. */
    static List<String> starts(Request request, Mdp<String, String> mdp, List<String> notes) {
        if (request.has("chances")) {
            int[] shares =
                    FlatModel.shares(request.doubles("chances"), mdp.states().size(), notes);
            List<String> starts = new ArrayList<>();
            for (int state = 0; state < shares.length; state++) {
                starts.addAll(Collections.nCopies(shares[state], mdp.states().get(state)));
            }
            return List.copyOf(starts);
        }
        if (!request.has("start")) {
            return List.of();
        }
        int[] numbers = request.isText("start")
                ? mdp.select(request.text("start")).stream().toArray()
                : request.ints("start");
        require(numbers.length > 0, "start names no state; give at least one");
        return Arrays.stream(numbers).mapToObj(mdp.states()::get).toList();
    }

    Reply solve() {
        if (!request.has("checkpoint")) {
            require(!request.has("checkpoint_every"), "checkpoint_every goes with checkpoint");
            return kept(timed(started()).solve(), /* optimal= */ true);
        }
        Checkpoint checkpoint = new Checkpoint(
                request.path("checkpoint"),
                "the model",
                request.has("checkpoint_every") ? seconds("checkpoint_every") : Checkpoint.INTERVAL,
                request.has("time_limit") ? seconds("time_limit") : Checkpoint.FOR_EVER,
                request.has("max_rounds") ? request.whole("max_rounds") : Long.MAX_VALUE);
        return kept(checkpoint.solve(mdp, objective, started()), /* optimal= */ true);
    }

    Reply evaluate() {
        return kept(timed(solver()).evaluate(policy()), /* optimal= */ false);
    }

    Reply improve() {
        Improvement<String, String> step = withDeadline(solver()).improve(policy());
        double[] ties = Replies.byPair(
                mdp, state -> step.ties(state).stream().collect(Collectors.toMap(action -> action, _ -> 1.0)));
        Reply reply = new Reply().put("changed", step.changed()).put("ties", ties);
        Replies.wholeSolution(reply, "before.", answer(step.before()));
        return Replies.wholeSolution(reply, "after.", answer(step.after()));
    }

    /** By step and state, the number of the optimal action; with soft choices, by step and pair, its probability. */
    Reply plan() {
        int states = mdp.states().size();
        long size = (objective.isSoft() ? (long) mdp.pairCount() : states)
                * objective.horizon().orElseThrow(() -> new ModelException("a plan needs a horizon"));
        require(
                size < Integer.MAX_VALUE,
                "a plan has fewer than 2^31 entries; the command line's --save-steps has no limit");
        if (objective.isSoft()) {
            require(
                    mdp.steps().isEmpty(),
                    "the pairs of this model may change with the step; the command line's --save-steps lists the soft choices of each");
            double[] all = new double[(int) size];
            solver().watchStepShares(
                            (shares, step) -> System.arraycopy(shares, 0, all, step * shares.length, shares.length))
                    .solve();
            return new Reply().put("shares", all);
        }
        int[] plan = new int[(int) size];
        Map<String, Integer> numbers = new HashMap<>();
        mdp.actions().forEach(action -> numbers.put(action, numbers.size()));
        solver().watchSteps((actions, step) -> {
                    for (int state = 0; state < states; state++) {
                        plan[step * states + state] = numbers.getOrDefault(actions.get(state), Solution.NO_ACTION);
                    }
                })
                .solve();
        return new Reply().put("plan", plan);
    }

    /** With all settings but the limit on time. */
    Solver<String, String> solver() {
        Solver<String, String> solver = model.solver(objective).watch(request.job()::note);
        for (Object keyword : request.arguments().keySet()) {
            String name = keyword.toString();
            solver = switch (name) {
                case "method" -> solver.method(request.constant(name, Method.class));
                case "evaluation" -> solver.evaluation(request.constant(name, Evaluation.class));
                case "sweeps" -> solver.sweeps(request.count(name));
                case "order" -> solver.order(request.states(name, mdp));
                case "tolerance" -> solver.tolerance(request.number(name));
                case "threads" -> solver.threads(request.count(name));
                case "max_rounds" -> solver.maxRounds(request.whole(name));
                case "values" -> solver.startValues(byState(name));
                case "final_values" -> solver.finalValues(byState(name));
                case "subject_to" ->
                    solver.subjectTo(
                            request.texts(name).stream().map(Limit::parse).toList(), starts);
                case "solution" -> solver.startFrom(request.answer().solution());
                default -> solver;
            };
        }
        return solver;
    }

    /** The same, from the request's policy if it has one. */
    Solver<String, String> started() {
        return request.has("policy") ? solver().startFrom(policy()) : solver();
    }

    /** With the limit on time for each run. Its solutions can be asked for more at any time. */
    Solver<String, String> timed(Solver<String, String> solver) {
        return request.has("time_limit")
                ? solver.timeLimit(seconds("time_limit"))
                : request.job().hurried ? solver.timeLimit(MAX_HURRIED_TIME) : solver;
    }

    /** With the limit on time for all that is done with it, from now on. */
    Solver<String, String> withDeadline(Solver<String, String> solver) {
        return request.has("time_limit") ? solver.deadline(Deadline.after(seconds("time_limit"))) : solver;
    }

    /** Uniform, from a file, or as a sparse matrix of states by actions. */
    Policy<String, String> policy() {
        Request policy = request.part("policy");
        if (policy.flag("uniform")) {
            return Policy.uniform();
        }
        if (policy.has("path")) {
            return Policies.read(policy.path("path"), mdp, StandardCharsets.UTF_8);
        }
        int[] start = policy.ints("start");
        int[] action = policy.ints("action");
        double[] share = policy.doubles("share");
        return (state, _) -> {
            int number = mdp.indexOf(state);
            Map<String, Double> shares = new LinkedHashMap<>();
            for (int k = start[number]; k < start[number + 1]; k++) {
                shares.put(mdp.actions().get(action[k]), share[k]);
            }
            return shares;
        };
    }

    /** Those that the request names; none if it leaves them to the model. */
    List<String> givenStarts() {
        return starts;
    }

    /** Where an analysis starts. */
    List<String> starts() {
        return starts.isEmpty() ? Starts.of(mdp) : starts;
    }

    Answer answer(Solution<String, String> solution) {
        Map<String, Double> seconds = Map.of("solve", (double) (System.nanoTime() - started) / 1e9);
        return new Answer(
                solution,
                model.variables(),
                List.of(),
                Optional.empty(),
                Optional.empty(),
                seconds,
                starts,
                notes,
                solution.status());
    }

    private Reply kept(Solution<String, String> solution, boolean optimal) {
        Answer answer = model.question().isEmpty()
                ? answer(solution)
                : model.question().get().judge(answer(solution), timed(solver()), optimal);
        if (request.job().hurried && answer.status() == Status.TIME_LIMIT) {
            throw new Job.NotQuick();
        }
        return Replies.solution(new Reply().keeping(answer), "", answer);
    }

    private ToDoubleFunction<String> byState(String name) {
        double[] values = request.doubles(name);
        require(
                values.length == mdp.states().size(),
                name + " needs one number for each of the " + mdp.states().size() + " states");
        require(Arrays.stream(values).noneMatch(Double::isNaN), name + " holds NaN; give a number for each state");
        Mdp<String, String> own = mdp;
        return state -> values[own.indexOf(state)];
    }

    private Duration seconds(String name) {
        return seconds(request, name);
    }

    private static Duration seconds(Request request, String name) {
        double seconds = request.number(name);
        require(seconds >= 0, name + " is a number of seconds, from 0");
        return Duration.ofNanos((long) Math.min(1e18, seconds * 1e9));
    }

    /** Text keeps all digits of a decimal, or 34 of a fraction. */
    private static BigDecimal discount(Request request) {
        if (!request.isText("discount")) {
            double discount = request.number("discount");
            return Double.isFinite(discount)
                    ? BigDecimal.valueOf(discount)
                    : Objective.discounted(discount).exactDiscount();
        }
        try {
            return Numerals.decimal(request.text("discount"));
        } catch (NumberFormatException e) {
            throw new ModelException(
                    "discount is a number from 0 to 1, such as 0.95, not '" + request.text("discount") + "'", e);
        }
    }
}
