/**
 * How a model is built and held, for howard's own modules. {@link dev.howard.store.IndexedBuilder} validates transitions
 * and packs them into arrays, and {@link dev.howard.store.IndexedMdp}, the one implementation of {@link
 * dev.howard.model.Mdp}, keeps those arrays beside the user's names. This package and {@code model} are one layer.
 */
@NullMarked
package dev.howard.store;

import org.jspecify.annotations.NullMarked;
