/** Solving on Apache Spark. Start at {@link dev.howard.spark.SparkSolver}. */
@NullMarked
package dev.howard.spark;

import org.jspecify.annotations.NullMarked;
