package dev.howard.cli;

import dev.howard.io.data.Goal;
import dev.howard.io.data.Model;
import dev.howard.model.Limit;
import dev.howard.model.ModelException;
import dev.howard.model.Objective.Criterion;
import dev.howard.model.Objective.Nature;
import java.math.BigDecimal;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What to optimise. Each option overrides what the model says. */
final class ObjectiveOptions {
    @Nullable
    BigDecimal discount;

    @Nullable
    Criterion criterion;

    @Nullable
    Integer horizon;

    @Nullable
    String target;

    @Nullable
    String avoid;

    @Nullable
    Double temperature;

    @Nullable
    Nature nature;

    @Nullable
    Double confidence;

    List<Limit> limits = List.of();

    void declare(Options options) {
        options.text("--discount G", "The weight of the next step, from 0 to 1.", given -> discount = decimal(given));
        options.value(
                "--criterion C", Criterion.class, "discounted, total, reach or average.", given -> criterion = given);
        options.value("--horizon N", Integer.class, "The number of steps to go.", given -> horizon = given);
        options.text("--target L", "The label, state or expression to enter.", given -> target = given);
        options.text("--avoid L", "The same, not to enter first.", given -> avoid = given);
        options.value(
                "--temperature T",
                Double.class,
                "Choose softly: each action in proportion to exp(q / T).",
                given -> temperature = given);
        options.value(
                "--nature N",
                Nature.class,
                "Who picks probabilities within intervals: worst (default) or best.",
                given -> nature = given);
        options.value(
                "--confidence C",
                Double.class,
                "Solve for the worst case that the counts allow, such as at 0.95.",
                given -> confidence = given);
        options.list(
                "--subject-to LIMIT",
                "NAME<=X or NAME>=X, for other rewards from the start. May be repeated.",
                given -> limits = given.stream().map(Limit::parse).toList());
    }

    Model load(ModelOptions source, Console console) {
        limits.forEach(limit -> source.named.add(limit.name()));
        return source.load(console, criterion, Optional.ofNullable(target), Optional.ofNullable(avoid));
    }

    boolean isGiven() {
        return discount != null || criterion != null || horizon != null;
    }

    Goal with(@Nullable Boolean minimize) {
        return new Goal(discount, criterion, horizon, target, avoid, minimize, temperature, nature);
    }

    private static BigDecimal decimal(String text) {
        try {
            return new BigDecimal(text.strip());
        } catch (NumberFormatException e) {
            throw new ModelException("--discount takes a number from 0 to 1, such as 0.95, not '" + text + "'", e);
        }
    }
}
