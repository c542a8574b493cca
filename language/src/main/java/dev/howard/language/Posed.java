package dev.howard.language;

import dev.howard.io.data.Question.Threshold;
import dev.howard.language.explore.Plan;
import dev.howard.language.expression.Expr;
import dev.howard.language.expression.Op;
import dev.howard.language.expression.Place;
import dev.howard.language.expression.Type;
import dev.howard.language.program.Program;
import dev.howard.language.program.Program.Variable;
import dev.howard.language.program.Property;
import dev.howard.language.program.Property.Aim;
import dev.howard.language.program.Property.Cumulative;
import dev.howard.language.program.Property.Instant;
import dev.howard.language.program.Property.LongRun;
import dev.howard.language.program.Property.SumUntil;
import dev.howard.language.program.Property.Until;
import dev.howard.language.program.Property.Window;
import dev.howard.language.program.Reward;
import dev.howard.model.Objective;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A property as an objective for a model, and as what the exploration must do for it.
 *
 * @param target where the process has arrived; false if that plays no part
 * @param avoid where it has failed
 * @param reward null for a probability, or a value at an instant
 * @param objective its labels are still to be named
 */
record Posed(
        Property property,
        Program program,
        List<Plan.Counter> counters,
        Expr target,
        Expr avoid,
        @Nullable Reward reward,
        Objective objective) {
    static final String TARGET = "target";
    static final String AVOID = "avoid";

    static Posed of(Property property, Program program) {
        Objective total = Objective.total();
        return switch (property.measure()) {
            case Until until -> ofUntil(property, program, until);
            case SumUntil sum ->
                new Posed(
                        property,
                        program,
                        List.of(),
                        sum.goal(),
                        Expr.FALSE,
                        sum.reward(),
                        aimed(total.until(TARGET), property, program));
            case Cumulative sum ->
                ofSum(
                        property,
                        program,
                        sum.reward(),
                        sum.steps().isEmpty() ? total : total.within(sum.steps().getAsInt()));
            case Instant instant -> ofSum(property, program, /* reward= */ null, total.within(instant.steps()));
            case LongRun mean -> ofSum(property, program, mean.reward(), Objective.average());
        };
    }

    /** Whether its value is 1 minus that of the objective. */
    boolean isComplement() {
        return property.measure() instanceof Until until && until.negated();
    }

    /** The states that decide it, beyond which nothing need be explored. */
    Expr stop() {
        Expr decided = target.or(avoid);
        return isAboutTheStart(property) && !decided.slots().get((int) Program.DEADLOCK.value) ? decided : Expr.FALSE;
    }

    private static boolean isAboutTheStart(Property property) {
        return property.states().conjuncts().contains(Program.INITIAL);
    }

    private static Posed ofSum(Property property, Program program, @Nullable Reward reward, Objective objective) {
        return new Posed(
                property, program, List.of(), Expr.FALSE, Expr.FALSE, reward, aimed(objective, property, program));
    }

    /** A ceiling on the steps is a horizon. Any other window is tracked by a variable of its own. */
    private static Posed ofUntil(Property property, Program given, Until until) {
        Program program = given;
        List<Plan.Counter> counters = new ArrayList<>();
        Objective objective = Objective.reach(TARGET);
        Expr goal = until.goal();
        Expr before = until.before();
        for (Window window : until.windows()) {
            boolean isCeiling = window.least() == 0 && window.most() >= 0;
            if (isCeiling && window.most() == Double.POSITIVE_INFINITY) {
                continue;
            }
            if (isCeiling
                    && window.reward().equals(Reward.STEPS)
                    && window.most() <= Integer.MAX_VALUE
                    && program.kind() != Program.Kind.CTMC) {
                objective = objective.within(
                        (int) Math.min(window.most(), objective.horizon().orElse(Integer.MAX_VALUE)));
                continue;
            }
            requireCountable(window, property, program);
            Expr count = Expr.slot(Type.INT, program.slots());
            counters.add(new Plan.Counter(program.slots(), window.reward(), property.place()));
            program = program.with(counter(window, program, property.place()));
            Expr inTime = count.with(Op.AT_MOST, Expr.constant(Type.REAL, window.most()));
            goal = inTime.and(Expr.constant(Type.REAL, window.least()).with(Op.AT_MOST, count))
                    .and(goal);
            before = inTime.and(before);
        }
        Expr avoid = before.not().and(goal.not());
        return new Posed(
                property,
                program,
                counters,
                goal,
                avoid,
                /* reward= */ null,
                aimed(avoid.isZero() ? objective : objective.avoiding(AVOID), property, program));
    }

    private static void requireCountable(Window window, Property property, Program program) {
        if (program.kind() == Program.Kind.CTMC && !window.reward().rate().isZero()) {
            throw property.place().unsupported(Property.TIME_BOUNDS);
        }
        if (!isAboutTheStart(property)) {
            throw property.place()
                    .unsupported(
                            "a filter over other than initial states, together with X, a lower bound or a bound on rewards");
        }
    }

    private static Variable counter(Window window, Program program, Place place) {
        Set<String> taken = program.variables().stream().map(Variable::name).collect(Collectors.toSet());
        StringBuilder name = new StringBuilder(window.reward().equals(Reward.STEPS) ? "steps" : "earned");
        while (taken.contains(name.toString())) {
            name.append('_');
        }
        double top = window.most() < Double.POSITIVE_INFINITY ? window.most() + 1 : window.least();
        return new Variable(name.toString(), Type.INT, 0, top, 0, List.of(), /* kept= */ true, place);
    }

    /** A threshold must hold for every policy, and so for the least favourable one. */
    private static Objective aimed(Objective objective, Property property, Program program) {
        boolean chain = program.kind() != Program.Kind.MDP;
        boolean intervals = program.hasIntervals();
        Threshold threshold = property.threshold();
        Aim policy = property.policy() != null || threshold == null
                ? property.policy()
                : threshold.above() ? Aim.MIN : Aim.MAX;
        property.place()
                .require(
                        property.nature() == null || intervals,
                        "a second min or max is for intervals, and the model has none; leave it out");
        if (chain && !intervals) {
            // Either gives the same, and these need the least work.
            return objective.criterion() == Objective.Criterion.REACH ? objective.minimizing() : objective.maximizing();
        }
        if (policy == null) {
            throw property.place()
                    .fault("the answer depends on " + (chain ? "the probabilities within the intervals" : "the policy")
                            + "; ask for min or max, as in Pmax=?");
        }
        Aim said = Objects.requireNonNullElse(property.nature(), policy);
        boolean ally = chain || (property.nature() != null ? said == policy : property.policy() == null);
        boolean least =
                ((chain ? said : policy) == Aim.MIN) != (property.measure() instanceof Until until && until.negated());
        return (least ? objective.minimizing() : objective.maximizing())
                .against(intervals && ally ? Objective.Nature.BEST : Objective.Nature.WORST);
    }
}
