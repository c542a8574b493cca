package dev.howard.spark;

import dev.howard.certify.Answer;
import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The answer for the states of one partition. Its values are rewards, or minus costs. */
record Outcome(List<String> states, List<@Nullable String> actions, Answer answer) implements Serializable {}
