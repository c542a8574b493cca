/**
 * Solving a model block by block, where it is too large to be stored whole. In each step every block proves what it can
 * of the present values, and moves its own states on with the values of its border held still. The {@link
 * dev.howard.block.BlockSolver} sees only a few numbers from each, and a {@link dev.howard.block.Cluster} says where the
 * blocks are and how values get from one to another.
 */
@NullMarked
package dev.howard.block;

import org.jspecify.annotations.NullMarked;
