/** Reads Cassandra's text format for MDPs and POMDPs. */
@NullMarked
package dev.howard.io.cassandra;

import org.jspecify.annotations.NullMarked;
