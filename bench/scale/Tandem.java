import dev.howard.model.Mdp;
import dev.howard.model.Objective;
import dev.howard.model.Problem;
import dev.howard.model.Space;

/** Two queues in tandem, each served at one of three rates: the process crosses each border again and again. */
public class Tandem implements Problem<Tandem.Lengths, Integer> {
    private static final double[] RATES = {0.15, 0.25, 0.35};

    public int side = 300;
    public double arrival = 0.25;

    public record Lengths(int first, int second) {}

    @Override
    public Mdp<Lengths, Integer> mdp() {
        int full = side - 1;
        Space<Lengths> lengths = Space.grid(
                at -> new Lengths(at[0], at[1]),
                Space.axis(Lengths::first, 0, full),
                Space.axis(Lengths::second, 0, full));
        return Mdp.over(lengths, (now, actions) -> {
            for (int action = 0; action < 9; action++) {
                double one = RATES[action / 3];
                double two = RATES[action % 3];
                actions.add(action)
                        .reward(-(0.01 * now.first + 0.015 * now.second + 20 * (one * one + two * two)))
                        .to(new Lengths(Math.min(now.first + 1, full), now.second), arrival)
                        .to(now.first > 0 && now.second < full ? new Lengths(now.first - 1, now.second + 1) : now, one)
                        .to(new Lengths(now.first, Math.max(now.second - 1, 0)), two)
                        .to(now, 1 - arrival - one - two);
            }
        });
    }

    @Override
    public Objective objective() {
        return Objective.discounted(0.999);
    }
}
