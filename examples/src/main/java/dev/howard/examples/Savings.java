package dev.howard.examples;

import dev.howard.model.Mdp;
import dev.howard.model.Objective;
import dev.howard.model.Problem;

/** How much a household that may lose its job should save. The action is next year's assets, in steps of a grid. */
public class Savings implements Problem<Savings.Household, Integer> {
    public int maxAssets = 100;

    /** The money in one step of assets. */
    public double unit = 0.05;

    public double interest = 0.03;
    public double wage = 1;
    public double benefit = 0.3;
    public double jobLoss = 0.1;
    public double jobFinding = 0.5;

    public record Household(int assets, boolean employed) {}

    @Override
    public Mdp<Household, Integer> mdp() {
        return Mdp.explore(new Household(0, true), (now, actions) -> {
            double cash = (1 + interest) * unit * now.assets + (now.employed ? wage : benefit);
            double works = now.employed ? 1 - jobLoss : jobFinding;
            for (int saved = 0; saved <= maxAssets && unit * saved < cash; saved++) {
                actions.add(saved)
                        .reward(Math.log(cash - unit * saved))
                        .to(new Household(saved, true), works)
                        .to(new Household(saved, false), 1 - works);
            }
        });
    }

    @Override
    public Objective objective() {
        return Objective.discounted(0.96);
    }
}
