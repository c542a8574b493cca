package dev.howard.graph;

/** Some states, and some pairs that go with them, as flags. */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public record Region(boolean[] states, boolean[] pairs) {}
