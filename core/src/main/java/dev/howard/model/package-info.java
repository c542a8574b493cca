/** What is to be solved: the model, the objective and policies, in the user's own types. */
@NullMarked
package dev.howard.model;

import org.jspecify.annotations.NullMarked;
