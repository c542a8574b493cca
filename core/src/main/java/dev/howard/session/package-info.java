/**
 * What a {@link dev.howard.solve.Solver} does with a request, for howard's own modules: it turns the user's states and
 * actions into numbers, runs the criterion on a stored model ({@link dev.howard.session.Session}) or on blocks ({@link
 * dev.howard.session.BlockSession}), and turns the answer back. This package and {@code solve} are one layer.
 */
@NullMarked
package dev.howard.session;

import org.jspecify.annotations.NullMarked;
