package dev.howard.cli;

import dev.howard.io.data.Model;
import dev.howard.model.ModelException;
import dev.howard.model.Objective;
import dev.howard.model.Objective.Criterion;
import java.math.BigDecimal;
import java.util.Optional;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

/** What to optimise. Each option overrides what the model says. */
final class ObjectiveOptions {
    @Nullable
    BigDecimal discount;

    @Nullable
    Criterion criterion;

    @Nullable
    Integer horizon;

    @Nullable
    String target;

    @Nullable
    String avoid;

    void declare(Options options) {
        options.text("--discount G", "The weight of the next step, from 0 to 1.", given -> discount = decimal(given));
        options.value(
                "--criterion C", Criterion.class, "discounted, total, reach or average.", given -> criterion = given);
        options.value("--horizon N", Integer.class, "The number of steps to go.", given -> horizon = given);
        options.text("--target L", "The label or state to enter.", given -> target = given);
        options.text("--avoid L", "The label or state not to enter first.", given -> avoid = given);
    }

    Model load(ModelOptions source, Console console) {
        return source.load(console, criterion, Optional.ofNullable(target), Optional.ofNullable(avoid));
    }

    /** From what the model states, and whether its rewards are costs. */
    Objective resolve(Optional<Objective> stated, boolean costs, @Nullable Boolean minimize) {
        Criterion chosen = criterion(stated);
        Optional<Objective> kept = stated.filter(objective -> objective.criterion() == chosen);
        BigDecimal weight = discount != null
                ? discount
                : chosen != Criterion.DISCOUNTED
                        ? BigDecimal.ONE
                        : kept.orElseThrow(() -> new ModelException("the discounted criterion needs --discount G"))
                                .exactDiscount();
        // That a model's rewards are costs says nothing of whether a target is wanted.
        boolean smallest =
                chosen == Criterion.REACH ? kept.map(Objective::minimize).orElse(false) : costs;
        return new Objective(
                chosen,
                weight,
                (minimize != null ? minimize : smallest) ? Objective.Direction.MINIMIZE : Objective.Direction.MAXIMIZE,
                horizon != null
                        ? OptionalInt.of(horizon)
                        : stated.filter(objective -> chosen != Criterion.AVERAGE)
                                .map(Objective::horizon)
                                .orElse(OptionalInt.empty()),
                Optional.ofNullable(target).or(() -> kept.flatMap(Objective::target)),
                Optional.ofNullable(avoid).or(() -> kept.flatMap(Objective::avoid)));
    }

    private static BigDecimal decimal(String text) {
        try {
            return new BigDecimal(text.strip());
        } catch (NumberFormatException e) {
            throw new ModelException("--discount takes a number from 0 to 1, such as 0.95, not '" + text + "'", e);
        }
    }

    private Criterion criterion(Optional<Objective> stated) {
        if (criterion != null) {
            return criterion;
        }
        if (discount != null) {
            return Objective.discounted(discount).criterion();
        }
        return stated.map(Objective::criterion)
                .or(() -> Optional.ofNullable(horizon).map(steps -> Criterion.TOTAL))
                .orElseThrow(() -> new ModelException(
                        "say what to optimise: --discount G (such as 0.95), or --criterion total, reach or average"));
    }
}
