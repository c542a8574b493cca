package dev.howard.io.data;

import dev.howard.io.text.Wording;
import dev.howard.model.Form;
import dev.howard.model.Mdp;
import dev.howard.model.ModelException;
import dev.howard.model.Objective;
import dev.howard.model.Objective.Criterion;
import dev.howard.model.Objective.Nature;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Optional;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

/** What a user asks to optimise. Each part that is given overrides what the model states. */
public record Goal(
        @Nullable BigDecimal discount,
        @Nullable Criterion criterion,
        @Nullable Integer horizon,
        @Nullable String target,
        @Nullable String avoid,
        @Nullable Boolean minimize,
        @Nullable Double temperature,
        @Nullable Nature nature) {
    /** A discount below this is more often a rate of interest than meant. */
    private static final double LOW_DISCOUNT = 0.2;

    /** For a model, whose own steps or discounts leave nothing more to be said. */
    public Objective resolve(Model model) {
        Mdp<String, String> mdp = model.mdp();
        if (model.question().isPresent()) {
            Objective stated = model.objective().orElseThrow();
            Objective asked = resolve(model.objective(), stated.minimize());
            ModelException.require(
                    asked.equals(stated.against(asked.nature())),
                    "the property says what to optimise; leave out either it, or the options that say so too");
            return asked;
        }

        boolean ownDiscounts = mdp.form() == Form.DISCOUNTS;
        if (ownDiscounts && criterion == Criterion.DISCOUNTED && discount == null) {
            return new Goal(discount, Criterion.TOTAL, horizon, target, avoid, minimize, temperature, nature)
                    .resolve(model);
        }
        Optional<Objective> own = mdp.steps().isPresent()
                ? Optional.of(Objective.total().within(mdp.steps().getAsInt()))
                : ownDiscounts ? Optional.of(Objective.total()) : Optional.empty();
        return resolve(
                model.objective()
                        .map(stated -> stated.horizon().isEmpty() && mdp.steps().isPresent()
                                ? stated.within(mdp.steps().getAsInt())
                                : stated)
                        .or(() -> own),
                model.costs());
    }

    /** From what the model states, and whether its rewards are costs. */
    public Objective resolve(Optional<Objective> stated, boolean costs) {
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
                Optional.ofNullable(avoid).or(() -> kept.flatMap(Objective::avoid)),
                temperature != null
                        ? temperature
                        : kept.map(Objective::temperature).orElse(0.0),
                nature != null ? nature : kept.map(Objective::nature).orElse(Nature.WORST));
    }

    /** A note on the discount, if it looks like a rate of interest. */
    public Optional<String> note() {
        return discount == null ? Optional.empty() : note("a", discount.doubleValue());
    }

    /** The same, for any discount. {@code whose} goes before the word, as in "the file's discount". */
    public static Optional<String> note(String whose, double discount) {
        if (discount <= 0 || discount >= LOW_DISCOUNT) {
            return Optional.empty();
        }
        String given = Wording.rounded(discount, RoundingMode.HALF_EVEN);
        return Optional.of(whose + " discount of " + given + " makes the next step count only " + given
                + " times as much as this one; if it is a rate of interest, give --discount "
                + Wording.rounded(1 / (1 + discount), RoundingMode.HALF_EVEN));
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
