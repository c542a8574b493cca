package dev.howard.examples;

import dev.howard.model.ModelException;
import dev.howard.model.Problem;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Locale;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/** The examples, by the names that the command line knows. */
@SuppressWarnings("ImmutableEnumChecker") // Constructors hold no state.
public enum Example {
    THREE_STATE(ThreeState::new, "the smallest model on which improvement changes something"),
    GRIDWORLD(Gridworld::new, "the textbook's grid with two terminal corners"),
    SLIPPERY_GRID(SlipperyGrid::new, "a walk on ice, with a goal and hazards"),
    JACKS_CAR_RENTAL(JacksCarRental::new, "the textbook's two lots of rental cars"),
    GAMBLER(Gambler::new, "the textbook's stakes on coin flips"),
    INVENTORY(Inventory::new, "ordering with a lead time and lost sales"),
    QUEUE(Queue::new, "the speed at which to serve a queue"),
    MAINTENANCE(Maintenance::new, "when to repair or replace a machine"),
    SAVINGS(Savings::new, "saving against the loss of a job");

    private final Supplier<Problem<?, ?>> factory;
    private final String summary;

    Example(Supplier<Problem<?, ?>> factory, String summary) {
        this.factory = factory;
        this.summary = summary;
    }

    /** The example with a {@linkplain #title title}, or else a {@link ModelException}. */
    public static Example titled(String title) {
        return Arrays.stream(values())
                .filter(example -> example.title().equals(title))
                .findFirst()
                .orElseThrow(() -> new ModelException("there is no example '" + title + "'; there are "
                        + Arrays.stream(values()).map(Example::title).collect(Collectors.joining(", "))));
    }

    /** Its name, such as {@code jacks-car-rental}. */
    public String title() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    /** What it is about, in a few words. */
    public String summary() {
        return summary;
    }

    /** A new instance, with its parameters at their defaults. */
    public Problem<?, ?> create() {
        return factory.get();
    }

    /** Its source, as a file that stands on its own. */
    public String source() {
        try (InputStream in =
                Example.class.getResourceAsStream(create().getClass().getSimpleName() + ".java")) {
            return new String(Objects.requireNonNull(in).readAllBytes(), StandardCharsets.UTF_8)
                    .replaceFirst("package .*;\\s*", "");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
