package dev.howard.cli;

import dev.howard.io.data.Model;
import dev.howard.model.ModelException;
import dev.howard.model.Objective;
import dev.howard.model.Objective.Criterion;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** What to optimise. Each option overrides what the model says. */
final class ObjectiveOptions {
    @Option(names = "--discount", paramLabel = "G", description = "The weight of the next step, from 0 to 1.")
    @Nullable
    Double discount;

    @Option(names = "--criterion", paramLabel = "C", description = "discounted, total, reach or average.")
    @Nullable
    Criterion criterion;

    @Option(names = "--horizon", paramLabel = "N", description = "The number of steps to go.")
    @Nullable
    Integer horizon;

    @Option(names = "--target", paramLabel = "L", description = "The label or state to enter.")
    @Nullable
    String target;

    @Option(names = "--avoid", paramLabel = "L", description = "The label or state not to enter first.")
    @Nullable
    String avoid;

    Model load(ModelOptions source, Console console) {
        return source.load(
                console,
                Stream.of(target, avoid).filter(Objects::nonNull).collect(Collectors.toSet()),
                criterion != Criterion.REACH);
    }

    Objective resolve(Model model, @Nullable Boolean minimize) {
        Optional<Objective> stated = model.objective();
        Criterion chosen = criterion(stated);
        Optional<Objective> kept = stated.filter(objective -> objective.criterion() == chosen);
        double weight = discount != null
                ? discount
                : chosen != Criterion.DISCOUNTED
                        ? 1
                        : kept.orElseThrow(() -> new ModelException("the discounted criterion needs --discount G"))
                                .discount();
        // That a model's rewards are costs says nothing of whether a target is wanted.
        boolean smallest =
                chosen == Criterion.REACH ? kept.map(Objective::minimize).orElse(false) : model.costs();
        return new Objective(
                chosen,
                weight,
                minimize != null ? minimize : smallest,
                horizon != null
                        ? OptionalInt.of(horizon)
                        : stated.filter(objective -> chosen != Criterion.AVERAGE)
                                .map(Objective::horizon)
                                .orElse(OptionalInt.empty()),
                Optional.ofNullable(target).or(() -> kept.flatMap(Objective::target)),
                Optional.ofNullable(avoid).or(() -> kept.flatMap(Objective::avoid)));
    }

    private Criterion criterion(Optional<Objective> stated) {
        if (criterion != null) {
            return criterion;
        }
        if (discount != null) {
            return Objective.discounted(discount).criterion();
        }
        return stated.map(Objective::criterion)
                .or(() -> Optional.ofNullable(horizon).map(steps -> Criterion.TOTAL))
                .orElseThrow(() -> new ModelException(
                        "say what to optimise: --discount G (such as 0.95), or --criterion total, reach or average"));
    }
}
