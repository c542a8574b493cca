package dev.howard.session;

import dev.howard.certify.BoundedValues;
import dev.howard.criteria.StochasticPolicy;
import dev.howard.criteria.Task;

/**
 * A solution on the arrays of the whole model, as an analysis reads it.
 *
 * @param values in the task's units, and for its end states too
 */
public record StoredAnswer(Task task, StochasticPolicy policy, BoundedValues values) {}
