/**
 * Solves {@code v = T v} for a model that is too large to be stored whole, by the block Jacobi method (Bertsekas and Tsitsiklis,
 * Parallel and Distributed Computation, 1989). In each step every block measures {@code T v - v} in its own states, and moves
 * those on with the values of its border held still. {@code BlockOperator} makes that a Bellman operator for the usual loop, and a
 * {@link dev.howard.block.Cluster} says where the blocks are. Start at {@link dev.howard.block.BlockSolver}.
 */
@NullMarked
package dev.howard.block;

import org.jspecify.annotations.NullMarked;
