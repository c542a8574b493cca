package dev.howard.verify;

import dev.howard.model.Limit;
import dev.howard.model.Mdp;
import dev.howard.model.ModelException;
import dev.howard.model.NumberedMdp;
import dev.howard.model.Objective;
import dev.howard.model.Reduction;
import dev.howard.verify.Verdict.Result;
import java.io.DataInputStream;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * That a policy keeps some limits, and that no policy which does is better. Plain certificates prove what the policy earns of each
 * reward, and what any policy can earn when its room under each limit is paid for at a price. The rest is exact arithmetic.
 */
final class LimitsProof {
    private final double tolerance;

    /** Whether the bounds on the optimum are said to meet the tolerance. */
    private final boolean tight;

    private final double value;
    private final double lower;
    private final double upper;
    private final int[] starts;
    private final double[] shares;
    private final double[] pricedRewards;
    private final Certificate priced;
    private final List<Kept> kept = new ArrayList<>();

    private record Kept(Limit limit, double price, Certificate evaluation) {
        /** What one more of the limit's rewards does to the room under it. */
        int sign() {
            return limit.isCeiling() ? -1 : 1;
        }
    }

    LimitsProof(DataInputStream in) throws IOException {
        tolerance = in.readDouble();
        tight = in.readBoolean();
        value = in.readDouble();
        lower = in.readDouble();
        upper = in.readDouble();
        starts = Arrays.stream(Certificate.doubles(in, in.readInt()))
                .mapToInt(state -> (int) state)
                .toArray();
        shares = Certificate.doubles(in, in.readInt());
        pricedRewards = Certificate.doubles(in, in.readInt());
        priced = Certificate.readPart(in);
        for (int count = in.readInt(); count > 0; count--) {
            kept.add(new Kept(Limit.parse(in.readUTF()), in.readDouble(), Certificate.readPart(in)));
        }
    }

    List<Limit> limits() {
        return kept.stream().map(Kept::limit).toList();
    }

    /** {@code earned} is the certificate for the objective's own rewards under the policy. */
    Verdict check(Mdp<?, ?> given, Certificate earned) {
        Reduction<?, ?> plain = Reduction.of(given, earned.objective);
        Mdp<?, ?> mdp = plain.mdp();
        List<Mdp<?, ?>> models = kept.stream()
                .<Mdp<?, ?>>map(each -> Reduction.of(given.withRewards(each.limit.name()), earned.objective)
                        .mdp())
                .toList();
        Verdict verdict;
        try {
            verdict = Verifier.verifyBounds(mdp.following(shares), plain.objective(), earned)
                    .and(checkPart(mdp.withRewards(pricedRewards), priced, plain.objective()));
        } catch (ModelException e) {
            return new Verdict(Result.REFUTED, "the certificate is for another model: " + e.getMessage());
        }
        for (int k = 0; k < kept.size(); k++) {
            verdict =
                    verdict.and(checkPart(models.get(k).following(shares), kept.get(k).evaluation, plain.objective()));
        }
        if (verdict.result() != Result.PROVEN) {
            return verdict;
        }
        String flaw = flaw(mdp.numbered(), models.stream().map(Mdp::numbered).toList(), earned);
        String from = starts.length == 0 || !flaw.isEmpty()
                ? ""
                : "from state '" + mdp.states().get(starts[0])
                        + (starts.length > 1 ? "' and " + (starts.length - 1) + " more" : "'");
        return !flaw.isEmpty()
                ? new Verdict(Result.REFUTED, flaw)
                : new Verdict(
                        Result.PROVEN,
                        from + ", the optimum within " + limits() + " lies between " + lower + " and " + upper
                                + (tight
                                        ? ", and the policy earns it and keeps them, to a tolerance of " + tolerance
                                        : ""));
    }

    private static Verdict checkPart(Mdp<?, ?> model, Certificate part, Objective objective) {
        return part.objective.equals(objective)
                ? Verifier.verifyBounds(model, objective, part)
                : new Verdict(Result.REFUTED, "the parts of the certificate are for different objectives");
    }

    private String flaw(NumberedMdp mdp, List<NumberedMdp> limited, Certificate earned) {
        if (starts.length == 0 || Arrays.stream(starts).anyMatch(state -> state < 0 || state >= mdp.states())) {
            return "the starts are no states of the model";
        }
        int sign = earned.objective.minimize() ? -1 : 1;
        if (!kept.stream().allMatch(each -> each.price >= 0 && Double.isFinite(each.price))
                || !IntStream.range(0, shares.length).parallel().allMatch(pair -> isPriced(pair, sign, mdp, limited))) {
            return "the rewards do not fit the prices of the limits";
        }
        BigDecimal needs = kept.stream()
                .map(each -> exact(each.sign() * each.price).multiply(exact(each.limit.bound())))
                .reduce(BigDecimal.ZERO, BigDecimal::add);
        if (!isAtMost(priced, sign, sign > 0 ? upper : -lower, needs)) {
            return "the prices do not bound the optimum";
        }
        if (!isAtMost(earned, 1, upper, BigDecimal.ZERO) || !isAtMost(earned, -1, -lower, BigDecimal.ZERO)) {
            return "what the policy earns from the start is outside the bounds";
        }
        // The worse bound rests on the policy. An answer that stopped early may have none.
        boolean claimed = Double.isFinite(sign > 0 ? lower : upper);
        for (Kept each : claimed ? kept : List.<Kept>of()) {
            double allowed = allowed(Math.abs(each.limit.bound()), each.evaluation);
            if (!isAtMost(each.evaluation, -each.sign(), allowed, exact(-each.sign() * each.limit.bound()))) {
                return "the policy does not keep " + each.limit;
            }
        }
        double radius = Math.max(upper - value, value - lower);
        return !tight || radius <= allowed(Math.max(0, Math.max(lower, -upper)), earned)
                ? ""
                : "the bounds on the optimum are wider than the tolerance";
    }

    /** Whether a pair's priced reward is at least its own plus what its room is worth. Costs are negated. */
    private boolean isPriced(int pair, int sign, NumberedMdp mdp, List<NumberedMdp> limited) {
        BigDecimal excess = exact(sign * pricedRewards[pair]).subtract(exact(sign * mdp.reward(pair)));
        for (int k = 0; k < kept.size(); k++) {
            excess = excess.subtract(exact(kept.get(k).sign() * kept.get(k).price)
                    .multiply(exact(limited.get(k).reward(pair))));
        }
        return excess.signum() >= 0;
    }

    /** Whether a certificate shows that the mean of the starts, times a sign, is at most the sum of two numbers. */
    private boolean isAtMost(Certificate part, int sign, double most, BigDecimal more) {
        double[] bounds = (sign > 0 ? part.upper : part.lower).bounds();
        double[] terms =
                Arrays.stream(starts).mapToDouble(state -> sign * bounds[state]).toArray();
        if (!Double.isFinite(most) || !Arrays.stream(terms).allMatch(Double::isFinite)) {
            return most == Double.POSITIVE_INFINITY;
        }
        return new Sum(terms).exact().compareTo(exact(most).add(more).multiply(BigDecimal.valueOf(starts.length))) <= 0;
    }

    private double allowed(double size, Certificate beside) {
        double largest = Arrays.stream(beside.values)
                .map(Math::abs)
                .filter(Double::isFinite)
                .max()
                .orElse(0);
        return tolerance * Math.max(size, Math.min(1, largest));
    }

    private static BigDecimal exact(double number) {
        return new BigDecimal(number);
    }
}
