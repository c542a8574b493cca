package dev.howard.analyze;

import static dev.howard.model.ModelException.require;

import dev.howard.method.Status;
import dev.howard.model.Form;
import dev.howard.model.Mdp;
import dev.howard.model.NumberedMdp;
import dev.howard.model.Objective;
import dev.howard.model.Objective.Criterion;
import dev.howard.model.Objective.Direction;
import dev.howard.session.StartValues;
import dev.howard.solve.Estimate;
import dev.howard.solve.Solution;
import dev.howard.solve.Solver;
import dev.howard.solve.Stopped;
import dev.howard.sparse.Vectors;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.function.Function;

/**
 * The efficient policies between a solver's objective and some named rewards: those that no other policy beats in both, from the
 * start. Any trade between two neighbours can be had by a {@linkplain Solver#subjectTo limit}.
 *
 * <p>It starts from the best policy for each. To weigh the two rewards so that a pair of neighbours ties, and solve, either gives a
 * policy between them or shows that there is none (Aneja and Nair, 1979).
 *
 * @param <S> the type of states
 * @param <A> the type of actions
 */
public final class Frontier<S, A> {
    /** A policy that beats two neighbours by less than this share of the frontier's extent is not listed. */
    private static final double LEAST_LEAD = 1e-9;

    private final Solver<S, A> solver;
    private final Mdp<S, A> mdp;
    private final Mdp<S, A> other;
    private final List<S> starts;

    // Each reward times its sign is to be as large as possible.
    private final int sign;
    private final int otherSign;

    private final List<Point<S, A>> points = new ArrayList<>();
    private final PriorityQueue<Gap<S, A>> gaps = new PriorityQueue<>(Comparator.comparingDouble(gap -> -gap.lead));
    private Status status = Status.OPTIMAL;

    /**
     * An efficient policy.
     *
     * @param solution the policy, with its values under the objective
     * @param value that of the start
     * @param against the same for the named rewards
     */
    public record Point<S, A>(Solution<S, A> solution, Estimate value, Estimate against) {}

    /** The policy that is furthest beyond the line between two neighbours. */
    private record Gap<S, A>(Point<S, A> left, Point<S, A> best, Point<S, A> right, double lead) {}

    private Frontier(Solver<S, A> solver, String against, Direction direction, List<S> starts, int most) {
        require(most >= 2, "a frontier has 2 points or more, not " + most);
        require(solver.limits().isEmpty(), "a frontier shows all limits at once; leave them out");
        Solution<S, A> best = solver.solve();
        Objective objective = best.objective();
        require(
                objective.horizon().isEmpty() && objective.criterion() != Criterion.REACH && !objective.isSoft(),
                "a frontier is for discounted, total or average reward, without a horizon or a temperature");
        require(
                best.mdp().form() != Form.INTERVALS,
                "nature would pick other probabilities for each reward, so a model with intervals has no frontier");
        this.solver = solver.watch(_ -> {});
        mdp = best.mdp();
        other = mdp.withRewards(against);
        this.starts = StartValues.starts(mdp, starts);
        sign = objective.minimize() ? -1 : 1;
        otherSign = direction == Direction.MAXIMIZE ? 1 : -1;
        try {
            points.add(point(checked(best)));
            points.addFirst(weighing(0, 1, best));
            look(points.getFirst(), points.getLast());
            while (!gaps.isEmpty() && points.size() < most) {
                Gap<S, A> gap = gaps.remove();
                points.add(points.indexOf(gap.right), gap.best);
                look(gap.left, gap.best);
                look(gap.best, gap.right);
            }
        } catch (Stopped stopped) {
            if (points.isEmpty()) {
                throw stopped;
            }
            status = stopped.status();
        }
        // The best policy for one reward may tie with one that is better for the other.
        while (points.size() > 1 && !isAhead(points.getLast().value, points.get(points.size() - 2).value, sign)) {
            points.removeLast();
        }
        while (points.size() > 1 && !isAhead(points.get(0).against, points.get(1).against, otherSign)) {
            points.removeFirst();
        }
    }

    /**
     * Finds a frontier, the most prominent points first.
     *
     * @param direction of the named rewards: they are kept low unless it is {@link Direction#MAXIMIZE}
     * @param starts each as likely as the next; if there are none, the model's own or else all states
     * @param most the most points to find
     * @throws Stopped if the solver's limits end the work before there is any point
     */
    public static <S, A> Frontier<S, A> of(
            Solver<S, A> solver, String against, Direction direction, List<S> starts, int most) {
        return new Frontier<>(solver, against, direction, starts, most);
    }

    /** From the best for the named rewards to the best for the objective. */
    public List<Point<S, A>> points() {
        return List.copyOf(points);
    }

    /** Whether there are no more efficient policies between these, but for ones within the tolerance of a mixture of neighbours. */
    public boolean isComplete() {
        return gaps.isEmpty() && !status.isCutShort();
    }

    /** Whether each solve met the tolerance, or else what ended one. */
    public Status status() {
        return status;
    }

    private static boolean isAhead(Estimate one, Estimate other, int sign) {
        return sign > 0 ? one.lower() > other.upper() : one.upper() < other.lower();
    }

    private void look(Point<S, A> left, Point<S, A> right) {
        if (isAhead(right.value, left.value, sign) && isAhead(left.against, right.against, otherSign)) {
            double weight = Math.abs(left.against.value() - right.against.value());
            double otherWeight = Math.abs(right.value.value() - left.value.value());
            Point<S, A> best =
                    weighing(weight / (weight + otherWeight), otherWeight / (weight + otherWeight), left.solution);
            double lead = weight * sign * (best.value.value() - left.value.value())
                    + otherWeight * otherSign * (best.against.value() - left.against.value());
            double doubt = weight * (width(best.value) + width(left.value) + width(right.value))
                    + otherWeight * (width(best.against) + width(left.against) + width(right.against));
            if (lead > doubt + LEAST_LEAD * weight * otherWeight) {
                gaps.add(new Gap<>(
                        left,
                        best,
                        right,
                        lead / Math.hypot(weight / extent(Point::against), otherWeight / extent(Point::value))));
            }
        }
    }

    private double extent(Function<Point<S, A>, Estimate> amount) {
        return Math.abs(amount.apply(points.getLast()).value()
                - amount.apply(points.getFirst()).value());
    }

    private static double width(Estimate estimate) {
        return estimate.upper() - estimate.lower();
    }

    private Point<S, A> weighing(double weight, double otherWeight, Solution<S, A> near) {
        NumberedMdp own = mdp.numbered();
        NumberedMdp others = other.numbered();
        double[] rewards = Vectors.tabulate(
                own.firstPair(own.states()),
                pair -> weight * own.reward(pair) + sign * otherSign * otherWeight * others.reward(pair));
        Solution<S, A> solved =
                solver.on(mdp.withRewards(rewards)).startFrom(near).solve();
        // The weighted sum may cancel to about 0, and need only be exact beside the frontier's size.
        double size = weight * extent(Point::value) + otherWeight * extent(Point::against);
        boolean enough = solved.status() == Status.PRECISION_LIMIT
                && width(Starts.value(solved, starts)) <= solver.tolerance() * size;
        return point(enough ? solved : checked(solved));
    }

    private Point<S, A> point(Solution<S, A> solved) {
        Solution<S, A> earned = checked(solver.evaluate(solved.policy()));
        Point<S, A> point = new Point<>(
                earned,
                Starts.value(earned, starts),
                Starts.value(checked(solver.on(other).evaluate(solved.policy())), starts));
        require(
                Double.isFinite(point.value.value()) && Double.isFinite(point.against.value()),
                "a frontier needs finite sums, but an efficient policy may go on for ever. Give a discount below 1");
        return point;
    }

    private Solution<S, A> checked(Solution<S, A> solution) {
        if (solution.status().isCutShort()) {
            throw new Stopped(solution.status());
        }
        status = solution.status().isComplete() ? status : solution.status();
        return solution;
    }
}
