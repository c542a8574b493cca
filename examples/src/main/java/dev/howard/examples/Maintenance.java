package dev.howard.examples;

import dev.howard.laws.Law;
import dev.howard.model.Mdp;
import dev.howard.model.Objective;
import dev.howard.model.Problem;

/** When to repair or replace a machine that earns less as it wears, and fails at the last level of wear. */
public class Maintenance implements Problem<Integer, String> {
    public int levels = 10;

    /** The mean number of levels that the machine wears in a period. */
    public double meanWear = 0.6;

    public double income = 100;
    public double repairCost = 60;
    public int repairLevels = 3;
    public double replaceCost = 200;
    public double failureCost = 300;

    @Override
    public Mdp<Integer, String> mdp() {
        Law shocks = Law.poisson(meanWear, levels);
        return Mdp.explore(0, (wear, actions) -> {
            if (wear < levels) {
                var run = actions.add("run").reward(income * (levels - wear) / levels);
                shocks.forEachUpTo(
                        levels - wear, (more, p) -> run.to(wear + more, p, wear + more == levels ? -failureCost : 0));
                actions.add("repair").reward(-repairCost).to(Math.max(0, wear - repairLevels), 1);
            }
            actions.add("replace").reward(-replaceCost).to(0, 1);
        });
    }

    @Override
    public Objective objective() {
        return Objective.discounted(0.95);
    }
}
