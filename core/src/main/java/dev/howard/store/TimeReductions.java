package dev.howard.store;

import static dev.howard.model.ModelException.require;

import dev.howard.model.Form;
import dev.howard.model.Mdp;
import dev.howard.model.ModelException;
import dev.howard.model.Objective;
import dev.howard.model.Objective.Criterion;
import dev.howard.model.Reduction;
import dev.howard.sparse.Choices;
import dev.howard.sparse.LazyRows;
import dev.howard.sparse.Rows;
import dev.howard.sparse.Vectors;
import dev.howard.sparse.WorkerPool;
import java.math.BigDecimal;
import java.util.Objects;
import java.util.Optional;

/** Takes time out of a model: see {@link Reduction}. What does not depend on the rewards is kept with the model's structure. */
public final class TimeReductions {
    private TimeReductions() {}

    public static <S, A> Reduction<S, A> of(IndexedMdp<S, A> mdp, Objective objective) {
        Branches branches = Objects.requireNonNull(mdp.branches());
        if (branches.form() == Form.DISCOUNTS) {
            require(
                    objective.criterion() == Criterion.TOTAL
                            && objective.target().isEmpty(),
                    "the model gives each outcome its own discount, so it takes no other discount, criterion or target."
                            + " Leave those out, or remove its column discount");
            return discounted(mdp, branches, objective);
        }
        require(
                objective.horizon().isEmpty(),
                "a horizon counts steps, and the steps of this model differ in time. Use a discount, or make the time left part of the state");
        return switch (objective.criterion()) {
            case DISCOUNTED -> discounted(mdp, branches, objective);
            case AVERAGE -> new Reduction<>(uniformised(mdp, branches), objective);
            case TOTAL, REACH -> new Reduction<>(mdp.plain(mdp.choices(), mdp.entered()), objective);
        };
    }

    private static <S, A> Reduction<S, A> discounted(IndexedMdp<S, A> mdp, Branches branches, Objective objective) {
        Choices choices = mdp.choices();
        Discounting found = choices.cache()
                .get(
                        "discounted by " + objective.exactDiscount()
                                + objective.horizon().isPresent() + objective.isSoft(),
                        () -> new Discounting(choices, mdp.entered(), branches, objective));
        require(
                !objective.isSoft() || objective.horizon().isPresent() || found.discount.compareTo(BigDecimal.ONE) < 0,
                "soft choices need each action to take some time, since their bonus is earned at every step");
        Objective plain = new Objective(
                Objective.discounted(found.discount).criterion(),
                found.discount,
                objective.direction(),
                objective.horizon(),
                Optional.empty(),
                Optional.empty(),
                objective.temperature(),
                objective.nature());
        Choices paid = branches.form() == Form.RATES
                ? found.process.withRewardsOf(choices, found.kept)
                : found.process.withRewardsOf(choices);
        return new Reduction<>(mdp.plain(paid, found.entered), plain);
    }

    /**
     * Schweitzer's transformation (1971). Time passes in ticks, each shorter than any step. A pair earns its reward over its
     * duration at each tick, and makes its step with the chance {@code tick / duration}. Otherwise it stays.
     */
    private static <S, A> Mdp<S, A> uniformised(IndexedMdp<S, A> mdp, Branches branches) {
        Choices choices = mdp.choices();
        Choices process = choices.cache().get("uniformised", () -> ticking(mdp, branches));
        double[] duration = Objects.requireNonNull(process.clock).duration();
        Choices paid = process.withRewardsOf(choices, Vectors.tabulate(duration.length, pair -> 1 / duration[pair]));
        require(
                Double.isFinite(paid.largestReward),
                "a reward for each unit of time is more than a double holds; use a larger unit");
        return mdp.plain(paid, mdp.entered());
    }

    private static Choices ticking(IndexedMdp<?, ?> mdp, Branches branches) {
        Choices choices = mdp.choices();
        double[] duration = Vectors.tabulate(choices.pairs(), branches::duration);
        int most = 0;
        for (int state = 0; state < choices.states; state++) {
            for (int pair = choices.firstPair[state]; pair < choices.firstPair[state + 1]; pair++) {
                if (!(duration[pair] > 1e-120)) {
                    throw new ModelException("state '" + mdp.states.get(state) + "', action '" + mdp.actionOfPair(pair)
                            + "' takes no time, and an average for each unit of time needs each action to take some."
                            + " Join it to the action that follows, or use a discount");
                }
                most = Math.max(most, branches.count(pair));
            }
        }
        double tick = LazyRows.MOST_MOVING * Math.min(1e100, Vectors.smallest(duration, duration.length));
        double[] moving = new double[duration.length];
        double[] staying = new double[duration.length];
        for (int pair = 0; pair < duration.length; pair++) {
            moving[pair] = tick / duration[pair];
            staying[pair] = 1 - moving[pair];
        }
        try (WorkerPool pool = WorkerPool.onAllCores()) {
            Rows rows = LazyRows.of(choices, choices.states, moving, staying, pool);
            double rounding = 8 * (choices.rounding + (most + 4) * Choices.ROUNDOFF);
            return new Choices(
                            choices.firstPair,
                            Vectors.identity(duration.length),
                            duration,
                            /* rewardError= */ null,
                            rows,
                            rounding)
                    .on(new Choices.Clock(duration, tick));
        }
    }
}
