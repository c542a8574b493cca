package dev.howard.io.data;

import dev.howard.model.Exits;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Optional;

/**
 * How to read a file.
 *
 * @param encoding of text; it is never guessed, but a byte-order mark of UTF-16 overrules UTF-8
 * @param exits which states end the process
 * @param costs whether rewards are to be taken as costs, even if the file does not call them so
 * @param rewards for a table, the title of a column or the path of a second table with rewards by state and action; for PRISM, DRN and UMB files,
 *     the name of a reward structure, or its number from 1
 * @param rewardsNeeded false if rewards will play no part, so that they may be missing or left unchosen
 * @param sheet the sheet of a workbook, if several could be meant
 * @param normalize whether the probabilities of every choice are scaled to sum to 1, however far they miss it
 * @param fullyObserved whether to read a POMDP as its underlying MDP, as if the state could be seen
 * @param namedRewards the columns or reward structures to keep as {@linkplain dev.howard.model.Mdp#rewardNames named rewards}
 */
public record ReadOptions(
        Charset encoding,
        Exits exits,
        boolean costs,
        Optional<String> rewards,
        boolean rewardsNeeded,
        Optional<String> sheet,
        boolean normalize,
        boolean fullyObserved,
        List<String> namedRewards) {
    /** UTF-8, and nothing but what the file says. */
    public static final ReadOptions DEFAULT = new ReadOptions(
            StandardCharsets.UTF_8,
            Exits.DECLARED,
            /* costs= */ false,
            Optional.empty(),
            /* rewardsNeeded= */ true,
            Optional.empty());

    /** Options that refuse sums that rounding does not explain, and POMDPs. */
    public ReadOptions(
            Charset encoding,
            Exits exits,
            boolean costs,
            Optional<String> rewards,
            boolean rewardsNeeded,
            Optional<String> sheet) {
        this(
                encoding,
                exits,
                costs,
                rewards,
                rewardsNeeded,
                sheet,
                /* normalize= */ false,
                /* fullyObserved= */ false,
                List.of());
    }

    /** The same, with other exits. */
    public ReadOptions withExits(Exits other) {
        return new ReadOptions(
                encoding, other, costs, rewards, rewardsNeeded, sheet, normalize, fullyObserved, namedRewards);
    }

    /** The same, with rewards from a second table or a named structure. */
    public ReadOptions withRewards(String source) {
        return new ReadOptions(
                encoding,
                exits,
                costs,
                Optional.of(source),
                rewardsNeeded,
                sheet,
                normalize,
                fullyObserved,
                namedRewards);
    }

    /** The same, with another encoding. */
    public ReadOptions withEncoding(Charset other) {
        return new ReadOptions(
                other, exits, costs, rewards, rewardsNeeded, sheet, normalize, fullyObserved, namedRewards);
    }

    /** The same, keeping these columns or reward structures as named rewards. */
    public ReadOptions withNamedRewards(List<String> names) {
        return new ReadOptions(
                encoding, exits, costs, rewards, rewardsNeeded, sheet, normalize, fullyObserved, List.copyOf(names));
    }

    /** The same, scaling the probabilities of every choice to sum to 1. */
    public ReadOptions normalizing() {
        return new ReadOptions(
                encoding,
                exits,
                costs,
                rewards,
                rewardsNeeded,
                sheet,
                /* normalize= */ true,
                fullyObserved,
                namedRewards);
    }

    /** The same, reading a POMDP as its underlying MDP. */
    public ReadOptions observingFully() {
        return new ReadOptions(
                encoding,
                exits,
                costs,
                rewards,
                rewardsNeeded,
                sheet,
                normalize,
                /* fullyObserved= */ true,
                namedRewards);
    }
}
