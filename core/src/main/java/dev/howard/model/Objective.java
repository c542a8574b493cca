package dev.howard.model;

import java.util.Optional;
import java.util.OptionalInt;

/**
 * What makes one policy better than another. Start from a factory, such as {@code Objective.discounted(0.95)}, and
 * refine it, as in {@code Objective.total().until("goal").minimizing()}.
 *
 * @param criterion how rewards add up
 * @param discount the weight of the next step: below 1 for {@link Criterion#DISCOUNTED}, and 1 otherwise. It stands for
 *     the decimal that it prints as
 * @param minimize whether rewards are costs
 * @param horizon the number of steps to go, if that is finite
 * @param target the label, or the state, that ends the process
 * @param avoid the label, or the state, that must not be entered before the target
 */
public record Objective(
        Criterion criterion,
        double discount,
        boolean minimize,
        OptionalInt horizon,
        Optional<String> target,
        Optional<String> avoid) {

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

    /** @throws ModelException if the parts contradict each other */
    public Objective {
        require(discount >= 0 && discount <= 1, "the discount must be from 0 to 1, not " + discount);
        if (criterion == Criterion.DISCOUNTED) {
            require(discount < 1, "the discounted criterion needs a discount below 1; for 1, use the total criterion");
        } else {
            require(discount == 1, "only the discounted criterion takes a discount below 1");
        }
        require(horizon.orElse(0) >= 0, "the horizon must be 0 or more steps");
        require(horizon.isEmpty() || criterion != Criterion.AVERAGE, "the average criterion takes no horizon");
        require(target.isPresent() || criterion != Criterion.REACH, "the reach criterion needs a target");
        require(
                target.isEmpty() || criterion == Criterion.REACH || criterion == Criterion.TOTAL,
                "a target goes with the total or the reach criterion");
        require(avoid.isEmpty() || criterion == Criterion.REACH, "states to avoid go with the reach criterion");
    }

    /** The expected discounted sum of rewards. A discount of 1 gives {@link #total()}. */
    public static Objective discounted(double discount) {
        return of(discount == 1 ? Criterion.TOTAL : Criterion.DISCOUNTED, discount, Optional.empty());
    }

    /** The expected sum of rewards, which may be infinite. Looping for ever at zero reward is worth 0. */
    public static Objective total() {
        return discounted(1);
    }

    /** The probability of entering a state that has a label, or is written so. */
    public static Objective reach(String target) {
        return of(Criterion.REACH, 1, Optional.of(target));
    }

    /** The long-run reward a step. */
    public static Objective average() {
        return of(Criterion.AVERAGE, 1, Optional.empty());
    }

    /** This objective, made as small as possible. */
    public Objective minimizing() {
        return new Objective(criterion, discount, true, horizon, target, avoid);
    }

    /** This objective over so many steps. */
    public Objective within(int steps) {
        return new Objective(criterion, discount, minimize, OptionalInt.of(steps), target, avoid);
    }

    /** The sum until a target is entered. Without a horizon, it is infinite for a policy that may miss the target. */
    public Objective until(String label) {
        return new Objective(criterion, discount, minimize, horizon, Optional.of(label), avoid);
    }

    /** The probability of entering the target without entering these states first. */
    public Objective avoiding(String label) {
        return new Objective(criterion, discount, minimize, horizon, target, Optional.of(label));
    }

    private static Objective of(Criterion criterion, double discount, Optional<String> target) {
        return new Objective(criterion, discount, false, OptionalInt.empty(), target, Optional.empty());
    }

    private static void require(boolean condition, String message) {
        if (!condition) {
            throw new ModelException(message);
        }
    }
}
