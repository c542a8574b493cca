package dev.howard.model;

import dev.howard.kernel.Choices;

/** Adds up the rewards of one choice, and keeps track of what rounding may have done to the sum. */
final class ExpectedReward {
    private int certainTerms;
    private double certain;
    private double certainGross;
    private int outcomes;
    private double common;
    private boolean varies;
    private double weighted;
    private double weightedGross;

    void clear() {
        certainTerms = outcomes = 0;
        certain = certainGross = common = weighted = weightedGross = 0;
        varies = false;
    }

    /** Adds a reward that is earned whatever the outcome. */
    void add(double reward) {
        certainTerms += reward == 0 ? 0 : 1;
        certain += reward;
        certainGross += Math.abs(reward);
    }

    /** Adds so many outcomes with one reward, and a positive probability between them. */
    void add(int count, double probability, double reward) {
        varies |= outcomes > 0 && reward != common;
        common = reward;
        outcomes += count;
        weighted += probability * reward;
        weightedGross += probability * Math.abs(reward);
    }

    /** Keeps the outcomes of a choice, if their rewards differ. */
    void keepIn(Payouts payouts, int state, int action, double total) {
        if (varies) {
            payouts.keep(state, action, outcomes, total, certain);
        }
    }

    /** The expectation, where the probabilities sum to {@code total}. */
    double net(double total) {
        if (!varies && certainTerms + (common == 0 ? 0 : 1) <= 1) {
            return certain + common;
        }
        double net = certain + (varies ? weighted / total : common);
        // A fair bet must come out as exactly fair, or playing it for ever would be worth an infinity.
        double noise = (outcomes + extraTerms() + 4) * 2 * Choices.ROUNDOFF * gross(total);
        return Math.abs(net) <= noise && Double.isFinite(noise) ? 0 : net;
    }

    /** The expectation of the absolute values. */
    double gross(double total) {
        return certainGross + (varies ? weightedGross / total : Math.abs(common));
    }

    /** How many terms were added up beyond one for each outcome and one for the choice. */
    int extraTerms() {
        return Math.max(0, certainTerms - 1);
    }
}
