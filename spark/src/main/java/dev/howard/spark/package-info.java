/**
 * Solving on Apache Spark. Start at {@link dev.howard.spark.SparkSolver}. Each partition keeps a block of states with their
 * transitions. In one job it receives the values of the other states that those lead to, and backs its own up.
 */
@NullMarked
package dev.howard.spark;

import org.jspecify.annotations.NullMarked;
