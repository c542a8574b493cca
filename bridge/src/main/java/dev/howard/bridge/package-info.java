/**
 * The Java side of the Python package. A {@link dev.howard.bridge.Request} is JSON that names an operation, with the
 * addresses of NumPy's arrays. It runs as a {@link dev.howard.bridge.Job}, and its {@link dev.howard.bridge.Reply} is JSON
 * followed by arrays. States and actions cross as their numbers; Python keeps the user's objects.
 */
@NullMarked
package dev.howard.bridge;

import org.jspecify.annotations.NullMarked;
