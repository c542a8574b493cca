package dev.howard.oracle;

import static org.apache.commons.numbers.fraction.BigFraction.ONE;
import static org.apache.commons.numbers.fraction.BigFraction.ZERO;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.apache.commons.numbers.fraction.BigFraction;

/** A Markov chain with rewards, in rationals. It has no end: where the process is over, it loops for nothing. */
final class ExactChain {
    final Map<String, Map<String, BigFraction>> next = new LinkedHashMap<>();
    final Map<String, BigFraction> reward = new HashMap<>();
    private final Map<String, Set<String>> reachable = new HashMap<>();

    void add(String state, String to, BigFraction probability, BigFraction earned) {
        next.computeIfAbsent(state, _ -> new HashMap<>()).merge(to, probability, BigFraction::add);
        reward.merge(state, probability.multiply(earned), BigFraction::add);
    }

    Set<String> reachable(String from) {
        return reachable.computeIfAbsent(from, _ -> {
            Set<String> seen = new HashSet<>(Set.of(from));
            for (Deque<String> open = new ArrayDeque<>(seen); !open.isEmpty(); ) {
                next.get(open.pop()).keySet().stream().filter(seen::add).forEach(open::push);
            }
            return seen;
        });
    }

    boolean isRecurrent(String state) {
        return reachable(state).stream().allMatch(other -> reachable(other).contains(state));
    }

    List<String> transients() {
        return next.keySet().stream().filter(state -> !isRecurrent(state)).toList();
    }

    BigFraction expect(String state, Map<String, BigFraction> values) {
        BigFraction sum = ZERO;
        for (var step : next.get(state).entrySet()) {
            sum = sum.add(step.getValue().multiply(values.getOrDefault(step.getKey(), ZERO)));
        }
        return sum;
    }

    /** Solves {@code x = b + discount * P x} on some states, with x = 0 elsewhere. */
    Map<String, BigFraction> solve(Collection<String> unknowns, Function<String, BigFraction> b, BigFraction discount) {
        List<String> order = new ArrayList<>(unknowns);
        Map<String, Map<String, BigFraction>> rows = new HashMap<>();
        Map<String, BigFraction> x = new HashMap<>();
        order.forEach(state -> x.put(state, b.apply(state)));
        for (String state : order) {
            rows.put(state, new HashMap<>(next.get(state)));
            rows.get(state).keySet().retainAll(x.keySet());
            rows.get(state).replaceAll((to, p) -> p.multiply(discount));
        }
        for (int i = 0; i < order.size(); i++) {
            String pivot = order.get(i);
            Map<String, BigFraction> row = rows.get(pivot);
            BigFraction leaves = ONE.subtract(row.getOrDefault(pivot, ZERO));
            row.remove(pivot);
            row.replaceAll((to, p) -> p.divide(leaves));
            x.put(pivot, x.get(pivot).divide(leaves));
            for (String other : order.subList(i + 1, order.size())) {
                BigFraction weight = rows.get(other).remove(pivot);
                if (weight != null) {
                    x.merge(other, weight.multiply(x.get(pivot)), BigFraction::add);
                    row.forEach((to, p) -> rows.get(other).merge(to, weight.multiply(p), BigFraction::add));
                }
            }
        }
        for (int i = order.size() - 1; i >= 0; i--) {
            String state = order.get(i);
            rows.get(state).forEach((to, p) -> x.merge(state, p.multiply(x.get(to)), BigFraction::add));
        }
        return x;
    }

    /** By state, the long-run mean of a function: on a recurrent class, its sum between two visits over their distance. */
    Map<String, BigFraction> mean(Function<String, BigFraction> function) {
        Map<String, BigFraction> mean = new HashMap<>();
        for (String state : next.keySet()) {
            if (!mean.containsKey(state) && isRecurrent(state)) {
                BigFraction sum = function.apply(state).add(expect(state, untilVisit(state, function)));
                BigFraction steps = ONE.add(expect(state, untilVisit(state, _ -> ONE)));
                reachable(state).forEach(member -> mean.put(member, sum.divide(steps)));
            }
        }
        mean.putAll(solve(transients(), state -> expect(state, mean), ONE));
        return mean;
    }

    Map<String, BigFraction> bias() {
        Map<String, BigFraction> gain = mean(reward::get);
        Function<String, BigFraction> excess = state -> reward.get(state).subtract(gain.get(state));
        Map<String, BigFraction> relative = new HashMap<>();
        for (String state : next.keySet()) {
            if (!relative.containsKey(state) && isRecurrent(state)) {
                relative.putAll(untilVisit(state, excess));
                relative.put(state, ZERO);
            }
        }
        relative.putAll(solve(transients(), state -> excess.apply(state).add(expect(state, relative)), ONE));
        Map<String, BigFraction> offset = mean(relative::get);
        relative.replaceAll((state, value) -> value.subtract(offset.get(state)));
        return relative;
    }

    private Map<String, BigFraction> untilVisit(String state, Function<String, BigFraction> function) {
        return solve(
                reachable(state).stream().filter(other -> !other.equals(state)).toList(), function, ONE);
    }
}
