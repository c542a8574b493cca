import dev.howard.model.Mdp;
import dev.howard.model.Objective;
import dev.howard.model.Problem;
import dev.howard.model.Space;
import java.util.SplittableRandom;

/** Random successors: every block reads nearly all of the others. */
public class Garnet implements Problem<Integer, Integer> {
    public int states = 200_000;
    public int actions = 5;
    public int outcomes = 20;
    public long seed = 1;

    @Override
    public Mdp<Integer, Integer> mdp() {
        return Mdp.over(Space.range(states), (state, choices) -> {
            SplittableRandom random = new SplittableRandom(new SplittableRandom(seed << 32 | state).nextLong());
            double[] weight = new double[outcomes];
            for (int action = 0; action < actions; action++) {
                double sum = 0;
                for (int k = 0; k < outcomes; k++) {
                    weight[k] = random.nextDouble();
                    sum += weight[k];
                }
                var choice = choices.add(action).reward(random.nextGaussian());
                for (int k = 0; k < outcomes; k++) {
                    choice.to(random.nextInt(states), weight[k] / sum);
                }
            }
        });
    }

    @Override
    public Objective objective() {
        return Objective.discounted(0.95);
    }
}
