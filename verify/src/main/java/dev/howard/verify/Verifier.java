package dev.howard.verify;

import dev.howard.model.Form;
import dev.howard.model.Mdp;
import dev.howard.model.ModelException;
import dev.howard.model.Objective;
import dev.howard.model.Reduction;
import dev.howard.verify.Verdict.Result;
import java.util.Arrays;
import java.util.function.IntFunction;
import java.util.stream.DoubleStream;

/**
 * Checks that the optimum, and what a certificate's policy earns, lie between its bounds, and that those are as tight as it
 * says. It takes one pass over the model, or one for each step of a horizon.
 *
 * <p>The proof is exact for the model as its {@link Mdp} shows it, with each action's probabilities scaled to sum to 1.
 */
public final class Verifier {
    private final Mdp<?, ?> mdp;
    private final Certificate certificate;
    private final DecisionProcess process;
    private final double[] lower;
    private final double[] upper;

    /** The tolerance is relative to a value, or to this if that is more. */
    private final double floor;

    private Verifier(Mdp<?, ?> mdp, Objective objective, Certificate certificate) {
        this.mdp = mdp;
        this.certificate = certificate;
        process = new DecisionProcess(mdp, objective);
        lower = certificate.lower.bounds();
        upper = certificate.upper.bounds();
        DoubleStream sizes = process.eachState().mapToDouble(this::leastSize).filter(Double::isFinite);
        floor = process.reach ? 1e-280 : Math.min(1, sizes.max().orElse(0));
    }

    /** Checks a certificate against a model, which must have its target and fit in memory. */
    public static Verdict verify(Mdp<?, ?> mdp, Certificate certificate) {
        try {
            boolean fits = certificate.robust == (mdp.form() == Form.INTERVALS)
                    && certificate.objective.on(mdp).equals(certificate.objective);
            ModelException.require(fits, "they differ in having intervals or steps");
            Reduction.of(mdp, certificate.objective);
        } catch (ModelException e) {
            return new Verdict(Result.REFUTED, "the certificate is for another model: " + e.getMessage());
        }
        return certificate.limits != null
                ? certificate.limits.check(mdp, certificate)
                : verifyBounds(mdp, certificate.objective, certificate);
    }

    static Verdict verifyBounds(Mdp<?, ?> mdp, Objective objective, Certificate certificate) {
        int states = mdp.states().size();
        if (states != certificate.states) {
            Object last = mdp.states().get(Math.min(states - 1, certificate.states));
            String counts = "the model has " + states + " states, and the certificate " + certificate.states;
            return new Verdict(Result.REFUTED, "state '" + last + "': " + counts);
        }
        Verifier verifier = new Verifier(mdp, objective, certificate);
        Verdict verdict = verifier.inEachState(verifier::checkClaim);
        verdict = verdict.result() == Result.PROVEN ? verifier.checkProof() : verdict;
        String reason = "in each state, the optimum and what the policy earns lie between the bounds, which meet "
                + (Double.isFinite(certificate.tolerance) ? "a tolerance of " + certificate.tolerance : "no tolerance")
                + (Arrays.stream(certificate.finalValues).allMatch(v -> v == 0) ? "" : ", given its final values");
        return verdict.result() == Result.PROVEN ? new Verdict(Result.PROVEN, reason) : verdict;
    }

    private Verdict checkProof() {
        if (certificate.objective.horizon().isPresent()) {
            Induction induction = new Induction(mdp, process, certificate);
            return inEachState(state -> process.over[state] ? Verdict.HOLDS : induction.check(state));
        }
        Bound above = new Bound(process, certificate, 1);
        Bound below = new Bound(process, certificate, -1);
        return inEachState(state ->
                process.over[state] ? Verdict.HOLDS : above.check(state).and(below.check(state)));
    }

    /** What needs no transitions: that the answer is for this state, and keeps its promise if its bounds hold. */
    private Verdict checkClaim(int state) {
        double place = certificate.actions[state];
        boolean acts = place >= 0 && place < process.actions(state) && place == (int) place;
        int pair = process.mdp.firstPair(state) + (int) place;
        String action =
                acts ? process.model.actions().get(process.mdp.action(pair)).toString() : "";
        int names = 31 * process.model.states().get(state).toString().hashCode() + action.hashCode();
        double value = certificate.values[state];
        double last = certificate.finalValues.length == 0 ? 0 : certificate.finalValues[state];
        double radius = lower[state] == upper[state] ? 0 : Math.max(upper[state] - value, value - lower[state]);
        double allowed = (1 + 1e-12) * certificate.tolerance * Math.max(leastSize(state), floor);
        String flaw = "";
        if (acts != (process.actions(state) > 0) || names != certificate.names[state]) {
            flaw = "the certificate has another state or action in its place";
        } else if (process.objective.isSoft() && !SoftChoice.in(process, state).accepts(certificate.shares)) {
            flaw = "its shares are no probabilities of its actions";
        } else if (!isWithin(state, value) || (process.over[state] && !isWithin(state, process.worth(state)))) {
            flaw = "its value is outside the bounds";
        } else if (process.reach ? last != 0 : !Double.isFinite(last)) {
            flaw = "its final value is none that the objective takes";
        } else if (radius != 0 && !(radius <= allowed) && certificate.tolerance != Double.POSITIVE_INFINITY) {
            flaw = "the bounds are wider than the tolerance";
        }
        return flaw.isEmpty() ? Verdict.HOLDS : process.flaw(Result.REFUTED, state, -1, flaw);
    }

    private boolean isWithin(int state, double value) {
        return lower[state] <= value && value <= upper[state];
    }

    private double leastSize(int state) {
        return Math.max(0, Math.max(lower[state], -upper[state]));
    }

    private Verdict inEachState(IntFunction<Verdict> check) {
        return process.eachState().mapToObj(check).reduce(Verdict.HOLDS, Verdict::and);
    }
}
