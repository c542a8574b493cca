package dev.howard.model;

import java.io.Serializable;
import java.util.Set;

/**
 * Which states end the process. A state without actions may be an exit or a typing slip, and is refused unless
 * something says which. Names are labels, or states as they are written.
 *
 * @param terminal these are terminal, even if they are given actions
 * @param permitted these are terminal if they are given no actions, as suits the target of an objective
 * @param infer whether every state without actions is terminal
 */
public record Exits(Set<String> terminal, Set<String> permitted, boolean infer) implements Serializable {
    /** Only what the model itself marks. */
    public static final Exits DECLARED = new Exits(Set.of(), Set.of(), false);

    /** Copies the sets. */
    public Exits {
        terminal = Set.copyOf(terminal);
        permitted = Set.copyOf(permitted);
    }

    /** The same, with every state without actions terminal. */
    public Exits inferring() {
        return new Exits(terminal, permitted, true);
    }
}
