package dev.howard.analyze;

import dev.howard.model.Form;
import dev.howard.model.Objective;
import dev.howard.sparse.Choices;
import dev.howard.store.Branches;
import java.util.random.RandomGenerator;

/** The time of one run, and what it has earned. */
final class RunningTotal {
    double time;

    /** Of a reward that is paid now. */
    double weight = 1;

    double sum;

    /** The sum of the sizes of its terms. */
    double gross;

    /** What the last step paid, undiscounted. */
    double paid;

    private final Objective objective;
    private final double discount;
    private final double force;

    RunningTotal(Objective objective, Form form) {
        this.objective = objective;
        discount = objective.discount();
        force = form.isTimed() ? objective.force() : 0;
    }

    /** Earns the bonus of a soft choice for an action of some probability. Its mean is the entropy times the temperature. */
    void choose(double share) {
        if (objective.isSoft()) {
            earn((objective.minimize() ? 1 : -1) * objective.temperature() * Math.log(share));
        }
    }

    /** Takes a step of a model without branches. */
    void step(double reward) {
        paid = reward;
        earn(reward);
        time++;
        weight *= discount;
    }

    /** Takes a branch of a pair. */
    void step(Choices choices, Branches branches, int pair, int branch, RandomGenerator random) {
        double reward = branches.reward(choices, pair, branch);
        switch (branches.form()) {
            case PLAIN, INTERVALS -> step(reward);
            case DISCOUNTS -> {
                step(reward);
                weight *= branches.detail()[branch];
            }
            case DURATIONS -> {
                paid = reward;
                earn(reward);
                pass(branches.detail()[branch]);
            }
            case RATES -> {
                double wait = random.nextExponential() * branches.duration(pair);
                earn(branches.rewardRate(pair) * (force == 0 || wait == 0 ? wait : -Math.expm1(-force * wait) / force));
                pass(wait);
                earn(reward);
                paid = reward + branches.rewardRate(pair) * wait;
            }
        }
    }

    private void pass(double duration) {
        time += duration;
        weight *= force == 0 || duration == 0 ? 1 : Math.exp(-force * duration);
    }

    private void earn(double amount) {
        sum += weight * amount;
        gross += weight * Math.abs(amount);
    }
}
