package dev.howard.examples;

import dev.howard.laws.Law;
import dev.howard.model.Mdp;
import dev.howard.model.Objective;
import dev.howard.model.Problem;
import java.util.List;
import java.util.stream.IntStream;

/** Example 4.2 of Sutton and Barto. The action is the number of cars moved overnight from the first lot to the second. */
public class JacksCarRental implements Problem<JacksCarRental.Cars, Integer> {
    public int capacity = 20;
    public int maxMove = 5;
    public double moveCost = 2;
    public double rent = 10;
    public double requests1 = 3;
    public double requests2 = 4;
    public double returns1 = 3;
    public double returns2 = 2;

    public record Cars(int first, int second) {}

    /** One day at one lot, by the cars there in the morning: the law of the cars in the evening, and the mean rentals. */
    private final class Day {
        final double[][] evening = new double[capacity + 1][capacity + 1];
        final double[] rentals = new double[capacity + 1];

        Day(double meanRequests, double meanReturns) {
            Law requests = Law.poisson(meanRequests, capacity);
            Law returns = Law.poisson(meanReturns, capacity);
            IntStream.rangeClosed(0, capacity)
                    .forEach(cars -> requests.forEachUpTo(cars, (rented, p) -> {
                        int left = cars - rented;
                        rentals[cars] += p * rented;
                        returns.forEachUpTo(capacity - left, (back, q) -> evening[cars][left + back] += p * q);
                    }));
        }
    }

    @Override
    public Mdp<Cars, Integer> mdp() {
        Day one = new Day(requests1, returns1);
        Day two = new Day(requests2, returns2);
        List<Cars> all = IntStream.range(0, (capacity + 1) * (capacity + 1))
                .mapToObj(k -> new Cars(k / (capacity + 1), k % (capacity + 1)))
                .toList();
        return Mdp.explorer(all).build((cars, actions) -> {
            for (int move = -Math.min(maxMove, cars.second); move <= Math.min(maxMove, cars.first); move++) {
                int first = Math.min(cars.first - move, capacity);
                int second = Math.min(cars.second + move, capacity);
                var choice = actions.add(move)
                        .reward(rent * (one.rentals[first] + two.rentals[second]) - moveCost * Math.abs(move));
                for (Cars next : all) {
                    choice.to(next, one.evening[first][next.first] * two.evening[second][next.second]);
                }
            }
        });
    }

    @Override
    public Objective objective() {
        return Objective.discounted(0.9);
    }
}
