package dev.howard.language.program;

import dev.howard.language.expression.Expr;
import java.util.Map;

/**
 * What a step earns.
 *
 * @param rate for each unit of time in a state, and so for each step unless time is continuous
 * @param exit on leaving a state
 * @param byAction on taking an action in a state, where none is the empty one
 * @param arrival from the state that is entered, and the transient variables as the step has set them
 */
public record Reward(Expr rate, Expr exit, Map<String, Expr> byAction, Expr arrival) {
    public static final Reward NONE = ofState(Expr.ZERO);
    public static final Reward TIME = ofState(Expr.ONE);
    public static final Reward STEPS = new Reward(Expr.ZERO, Expr.ONE, Map.of(), Expr.ZERO);

    /** A truth counts as 1 or 0. */
    public static Reward ofState(Expr rate) {
        return new Reward(rate, Expr.ZERO, Map.of(), Expr.ZERO);
    }
}
