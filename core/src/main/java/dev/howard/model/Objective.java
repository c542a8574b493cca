package dev.howard.model;

import static dev.howard.model.ModelException.require;

import dev.howard.sparse.ProblemKind;
import java.math.BigDecimal;
import java.util.Optional;
import java.util.OptionalInt;

/**
 * What makes one policy better than another. Start from a factory, such as {@code Objective.discounted(0.95)}, and
 * refine it, as in {@code Objective.total().until("goal").minimizing()}.
 *
 * @param criterion how rewards add up
 * @param exactDiscount the weight of the next step: below 1 for {@link Criterion#DISCOUNTED}, and 1 otherwise
 * @param direction whether more or less is better
 * @param horizon the number of steps to go, if that is finite
 * @param target the label, or the state, that ends the process
 * @param avoid the label, or the state, that must not be entered before the target
 * @param temperature how {@linkplain #softened soft} choices are; 0 if the best action is always taken
 * @param nature who picks the probabilities of a model with intervals
 */
public record Objective(
        Criterion criterion,
        BigDecimal exactDiscount,
        Direction direction,
        OptionalInt horizon,
        Optional<String> target,
        Optional<String> avoid,
        double temperature,
        Nature nature) {
    /** The refusal of a {@link Nature} that has nothing to pick. */
    public static final String NO_INTERVALS = "the model has no intervals for nature to pick from; leave --nature out";

    /** No double has more decimal places than this when it is printed. */
    private static final int MAX_DISCOUNT_PLACES = 340;

    private static final double LEAST_TEMPERATURE = 1e-100;
    private static final double MAX_TEMPERATURE = 1e100;

    /** How rewards add up. */
    public enum Criterion {
        /** The expected discounted sum. */
        DISCOUNTED,
        /** The expected sum. */
        TOTAL,
        /** The probability of entering the target. Rewards play no part. */
        REACH,
        /** The long-run reward a step. */
        AVERAGE
    }

    /** Whether more or less is better. */
    public enum Direction {
        /** Less, if the model {@linkplain Mdp#hasCosts has costs}, and otherwise more. For a probability, more. */
        AS_THE_MODEL,
        /** More. */
        MAXIMIZE,
        /** Less. */
        MINIMIZE
    }

    /** Who picks probabilities within their {@linkplain Form#INTERVALS intervals}, anew at each step. */
    public enum Nature {
        /** An adversary, so that the policy earns its values whatever is picked. */
        WORST,
        /** An ally. */
        BEST
    }

    /** @throws ModelException if the parts contradict each other */
    public Objective {
        require(exactDiscount.signum() >= 0 && exactDiscount.compareTo(BigDecimal.ONE) <= 0, outOfRange(exactDiscount));
        exactDiscount = exactDiscount.stripTrailingZeros();
        boolean below1 = exactDiscount.compareTo(BigDecimal.ONE) < 0;
        require(
                exactDiscount.scale() <= MAX_DISCOUNT_PLACES
                        && (exactDiscount.signum() == 0 || exactDiscount.doubleValue() > 0)
                        && (!below1 || ProblemKind.of(exactDiscount).leak() >= Double.MIN_NORMAL),
                "the discount has too many decimal places; write it with 300 or fewer");
        if (criterion == Criterion.DISCOUNTED) {
            require(below1, "the discounted criterion needs a discount below 1; for 1, use the total criterion");
        } else {
            require(!below1, "only the discounted criterion takes a discount below 1");
        }
        require(horizon.orElse(0) >= 0, "the horizon must be 0 or more steps");
        require(horizon.isEmpty() || criterion != Criterion.AVERAGE, "the average criterion takes no horizon");
        require(target.isPresent() || criterion != Criterion.REACH, "the reach criterion needs a target");
        require(
                target.isEmpty() || criterion == Criterion.REACH || criterion == Criterion.TOTAL,
                "a target goes with the total or the reach criterion");
        require(avoid.isEmpty() || criterion == Criterion.REACH, "states to avoid go with the reach criterion");
        require(
                temperature == 0 || (temperature >= LEAST_TEMPERATURE && temperature <= MAX_TEMPERATURE),
                "the temperature must be from 1e-100 to 1e100, or 0 for the best action alone");
        require(
                temperature == 0 || criterion != Criterion.REACH,
                "a temperature adds to the rewards, and the reach criterion has none; leave it out");
        require(
                temperature == 0 || criterion == Criterion.DISCOUNTED || horizon.isPresent(),
                "a temperature needs a discount below 1 or a horizon, since its bonus is earned at every step");
        temperature += 0.0;
    }

    /** An objective without a temperature. */
    public Objective(
            Criterion criterion,
            BigDecimal exactDiscount,
            Direction direction,
            OptionalInt horizon,
            Optional<String> target,
            Optional<String> avoid) {
        this(criterion, exactDiscount, direction, horizon, target, avoid, 0, Nature.WORST);
    }

    /** An objective that says its direction. The discount stands for the decimal that it prints as. */
    public Objective(
            Criterion criterion,
            double discount,
            boolean minimize,
            OptionalInt horizon,
            Optional<String> target,
            Optional<String> avoid) {
        this(criterion, decimal(discount), minimize ? Direction.MINIMIZE : Direction.MAXIMIZE, horizon, target, avoid);
    }

    /**
     * The expected discounted sum of rewards. The discount stands for the decimal that it prints as, and 1 gives {@link
     * #total()}.
     */
    public static Objective discounted(double discount) {
        return discounted(decimal(discount));
    }

    /** The same, for a discount with more digits than a double holds. */
    public static Objective discounted(BigDecimal discount) {
        Criterion criterion = discount.compareTo(BigDecimal.ONE) == 0 ? Criterion.TOTAL : Criterion.DISCOUNTED;
        return of(criterion, discount, Optional.empty());
    }

    /** The expected sum of rewards, which may be infinite. Looping for ever at zero reward is worth 0. */
    public static Objective total() {
        return discounted(1);
    }

    /** The probability of entering a state that has a label, or is written so. */
    public static Objective reach(String target) {
        return of(Criterion.REACH, BigDecimal.ONE, Optional.of(target));
    }

    /** The long-run reward a step. */
    public static Objective average() {
        return of(Criterion.AVERAGE, BigDecimal.ONE, Optional.empty());
    }

    /** The double nearest to the discount. It may be 1 where the discount is not. */
    public double discount() {
        return exactDiscount.doubleValue();
    }

    /** Whether {@link #discount()} prints as the discount, so that a double loses nothing of it. */
    public boolean hasShortDiscount() {
        return BigDecimal.valueOf(discount()).compareTo(exactDiscount) == 0;
    }

    /** 1 minus the discount, with all its digits. */
    public double leak() {
        return ProblemKind.of(exactDiscount).leak();
    }

    /** The force of interest: the weight after a time {@code t} is {@code exp(-force * t)}. */
    public double force() {
        return leak() < 0.5 ? -Math.log1p(-leak()) : -Math.log(discount());
    }

    /** Whether it says that less is better. What it means for a model is said by {@link #on}. */
    public boolean minimize() {
        return direction == Direction.MINIMIZE;
    }

    /** This objective, made as small as possible. */
    public Objective minimizing() {
        return new Objective(criterion, exactDiscount, Direction.MINIMIZE, horizon, target, avoid, temperature, nature);
    }

    /** This objective, made as large as possible, even for a model of costs. */
    public Objective maximizing() {
        return new Objective(criterion, exactDiscount, Direction.MAXIMIZE, horizon, target, avoid, temperature, nature);
    }

    /**
     * This objective as it is solved for a model: minimising, if it says no direction and sums the model's costs; and over the model's
     * {@linkplain Mdp#steps steps}, if it has no horizon.
     *
     * @throws ModelException if it does not go with those steps, or with the model's intervals or the lack of them
     */
    public Objective on(Mdp<?, ?> mdp) {
        Objective directed = direction == Direction.AS_THE_MODEL && mdp.hasCosts() && criterion != Criterion.REACH
                ? minimizing()
                : this;
        if (mdp.form() == Form.INTERVALS) {
            require(
                    criterion != Criterion.AVERAGE,
                    "howard has no proof for an average with intervals; use a discount near 1");
            require(
                    !isSoft(),
                    "howard has no proof for intervals together with a temperature; leave the temperature out");
        } else {
            require(nature == Nature.WORST, NO_INTERVALS);
        }
        if (mdp.steps().isEmpty()) {
            return directed;
        }
        int steps = mdp.steps().getAsInt();
        if (criterion == Criterion.AVERAGE || horizon.orElse(0) > steps) {
            throw new ModelException("the model ends after its " + steps
                    + " steps, so it has no long run and no longer horizon; leave that out, or add the later steps");
        }
        return directed.within(horizon.orElse(steps));
    }

    /** This objective over so many steps. */
    public Objective within(int steps) {
        return new Objective(
                criterion, exactDiscount, direction, OptionalInt.of(steps), target, avoid, temperature, nature);
    }

    /** The sum until a target is entered. Without a horizon, it is infinite for a policy that may miss the target. */
    public Objective until(String label) {
        return new Objective(
                criterion, exactDiscount, direction, horizon, Optional.of(label), avoid, temperature, nature);
    }

    /** The probability of entering the target without entering these states first. */
    public Objective avoiding(String label) {
        return new Objective(
                criterion, exactDiscount, direction, horizon, target, Optional.of(label), temperature, nature);
    }

    /**
     * This objective with soft choices: {@code T log sum exp(q / T)} takes the place of the largest action value, and the policy
     * takes each action in proportion to {@code exp(q / T)}. That is the same as earning {@code T} times the entropy of each
     * choice. Costs are mirrored. It needs a discount below 1, or a horizon that is already set.
     */
    public Objective softened(double newTemperature) {
        return new Objective(criterion, exactDiscount, direction, horizon, target, avoid, newTemperature, nature);
    }

    /** This objective, with another picker of probabilities. */
    public Objective against(Nature picker) {
        return new Objective(criterion, exactDiscount, direction, horizon, target, avoid, temperature, picker);
    }

    /** Whether it has a {@linkplain #softened temperature}. */
    public boolean isSoft() {
        return temperature > 0;
    }

    private static Objective of(Criterion criterion, BigDecimal discount, Optional<String> target) {
        return new Objective(
                criterion, discount, Direction.AS_THE_MODEL, OptionalInt.empty(), target, Optional.empty());
    }

    private static BigDecimal decimal(double discount) {
        require(Double.isFinite(discount), outOfRange(discount));
        return BigDecimal.valueOf(discount);
    }

    private static String outOfRange(Number discount) {
        return "the discount must be from 0 to 1, not " + discount;
    }
}
