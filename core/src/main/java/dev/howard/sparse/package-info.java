/**
 * A decision process as flat arrays: rewards {@code r(s, a)} by state-action pair, and probabilities {@code P(t | s, a)} as
 * compressed sparse rows. Also their builders, and the threads that pass over them. It knows numbers, never labels. Start at
 * {@link dev.howard.sparse.Choices}.
 */
@NullMarked
package dev.howard.sparse;

import org.jspecify.annotations.NullMarked;
