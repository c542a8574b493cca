package dev.howard.examples;

import dev.howard.laws.Law;
import dev.howard.model.Mdp;
import dev.howard.model.ModelException;
import dev.howard.model.Objective;
import dev.howard.model.Problem;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** How much to order each period, when orders take time to arrive and demand that finds no stock is lost. */
public class Inventory implements Problem<Inventory.Stock, Integer> {
    /** The most that may be on hand and on order together. */
    public int capacity = 20;

    /** An order is on the shelf so many periods later: 1 or more. */
    public int leadTime = 2;

    public double meanDemand = 5;
    public double holdingCost = 1;
    public double lostSaleCost = 4;
    public double orderCost = 0;

    /** What is on the shelf, and the orders under way, oldest first. */
    public record Stock(int onHand, List<Integer> due) {}

    @Override
    public Mdp<Stock, Integer> mdp() {
        if (leadTime < 1) {
            throw new ModelException("the lead time must be 1 or more");
        }
        Law demand = Law.poisson(meanDemand, capacity);
        return Mdp.explore(new Stock(0, Collections.nCopies(leadTime - 1, 0)), (stock, actions) -> {
            int room = capacity
                    - stock.onHand
                    - stock.due.stream().mapToInt(n -> n).sum();
            for (int order = 0; order <= room; order++) {
                List<Integer> pipeline = new ArrayList<>(stock.due);
                pipeline.add(order);
                List<Integer> stillDue = List.copyOf(pipeline.subList(1, leadTime));
                var choice = actions.add(order).reward(order > 0 ? orderCost : 0);
                demand.forEachUpTo(stock.onHand, (sold, probability) -> {
                    int left = stock.onHand - sold;
                    // On average, the lost sales are the mean demand less the sales.
                    double cost = holdingCost * left + lostSaleCost * (demand.mean() - sold);
                    choice.to(new Stock(left + pipeline.get(0), stillDue), probability, cost);
                });
            }
        });
    }

    @Override
    public Objective objective() {
        return Objective.discounted(0.99).minimizing();
    }
}
