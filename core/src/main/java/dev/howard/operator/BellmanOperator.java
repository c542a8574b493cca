package dev.howard.operator;

import dev.howard.certify.Residual;
import dev.howard.evaluate.Accuracy;
import dev.howard.evaluate.Evaluator.Effort;
import java.util.function.IntToDoubleFunction;

/**
 * The Bellman operator {@code T} of one problem, with the values {@code v} and the policy that it works on. Each call is a
 * whole pass, or several, so that hot loops stay plain, and the values may lie on other machines.
 */
public interface BellmanOperator {
    /**
     * What an improvement found.
     *
     * @param changed the changes of action since the improvement before
     */
    record Pass(long changed, Residual residual) {}

    /**
     * Makes the policy greedy for the values, and measures {@code T v - v}.
     *
     * @param tie by state, the most that another action may be better by without being taken
     */
    Pass improve(IntToDoubleFunction tie);

    /** Measures the same with the policy's actions in place of the best. */
    Residual residual();

    /** Moves the values towards the policy's own, from where the last pass measured them. */
    Effort evaluate(Accuracy accuracy);

    /** Takes the last pass's backup for the values: {@code v = T v}. */
    void advance();
}
