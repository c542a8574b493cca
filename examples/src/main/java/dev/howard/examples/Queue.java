package dev.howard.examples;

import dev.howard.model.Dynamics;
import dev.howard.model.Mdp;
import dev.howard.model.Objective;
import dev.howard.model.Problem;

/** How fast to serve a queue, when both waiting and speed cost. In each short step at most one thing happens. */
public class Queue implements Problem<Integer, String> {
    public int capacity = 50;
    public double arrival = 0.3;
    public double slow = 0.2;
    public double fast = 0.6;
    public double fastCost = 8;
    public double waitingCost = 1;

    /** The cost of a customer who finds the queue full. */
    public double refusalCost = 100;

    @Override
    public Mdp<Integer, String> mdp() {
        return Mdp.explore(0, (waiting, actions) -> {
            serve(waiting, slow, actions.add("slow"));
            serve(waiting, fast, actions.add("fast").reward(fastCost));
        });
    }

    private void serve(int waiting, double service, Dynamics.Choice<Integer> choice) {
        choice.reward(waitingCost * waiting)
                .to(Math.min(waiting + 1, capacity), arrival, waiting == capacity ? refusalCost : 0)
                .to(Math.max(waiting - 1, 0), service)
                .to(waiting, 1 - (arrival + service));
    }

    @Override
    public Objective objective() {
        return Objective.discounted(0.99).minimizing();
    }
}
