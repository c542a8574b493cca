/** The ways to evaluate a policy. They may be as daring as they like: no bound rests on them. */
@NullMarked
package dev.howard.evaluate;

import org.jspecify.annotations.NullMarked;
