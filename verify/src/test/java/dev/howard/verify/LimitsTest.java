package dev.howard.verify;

import static dev.howard.verify.VerifierTest.assertProven;
import static dev.howard.verify.VerifierTest.bytes;
import static dev.howard.verify.VerifierTest.read;
import static dev.howard.verify.VerifierTest.verdict;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.howard.analyze.Frontier;
import dev.howard.analyze.Starts;
import dev.howard.model.Limit;
import dev.howard.model.Mdp;
import dev.howard.model.Objective;
import dev.howard.oracle.Case;
import dev.howard.oracle.Table;
import dev.howard.solve.Estimate;
import dev.howard.solve.Solution;
import dev.howard.solve.Solver;
import dev.howard.verify.Verdict.Result;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Limits and frontiers, against all mixtures of two of a small model's policies. Python's tests set more against a linear program. */
final class LimitsTest {
    private static final int MODELS = Integer.getInteger("howard.models", 150);

    /** A model with rewards named spend, and what each policy without mixing earns and spends from s0. */
    private record Sample(
            Decimals model, Mdp<String, String> mdp, Objective objective, List<BigDecimal[]> policies, Random random) {
        static Sample of(int seed) {
            Random random = new Random(new SplittableRandom(seed).nextLong());
            Table table = Table.random(random).widened(random);
            Objective plain = Objective.discounted(new double[] {0, 0.5, 0.9, 0.999}[random.nextInt(4)]);
            Mdp<String, String> mdp = table.mdp().withNamedRewards("spend", (_, _) -> random.nextInt(5) - 1);
            Sample sample = new Sample(
                    new Decimals(table, plain.exactDiscount()),
                    mdp,
                    random.nextBoolean() ? plain : plain.minimizing(),
                    new ArrayList<>(),
                    random);
            sample.addPolicies(new HashMap<>(), 0);
            return sample;
        }

        void addPolicies(Map<String, Map<String, BigDecimal>> policy, int place) {
            if (place == model.states.size()) {
                policies.add(amounts(state -> policy.getOrDefault(state, Map.of())));
                return;
            }
            String state = model.states.get(place);
            if (model.table.actions(state).isEmpty()) {
                addPolicies(policy, place + 1);
            }
            for (String action : model.table.actions(state)) {
                policy.put(state, Map.of(action, BigDecimal.ONE));
                addPolicies(policy, place + 1);
            }
        }

        BigDecimal[] amounts(Function<String, Map<String, BigDecimal>> policy) {
            Mdp<String, String> spending = mdp.withRewards("spend");
            int start = model.states.indexOf("s0");
            return new BigDecimal[] {
                model.evaluate(policy, (state, action) -> model.mean(state, action, Table.Line::reward))[start],
                model.evaluate(policy, (state, action) -> new BigDecimal(spending.reward(state, action)))[start]
            };
        }

        Optional<BigDecimal> optimum(Limit limit) {
            BigDecimal bound = new BigDecimal(limit.bound());
            Predicate<BigDecimal[]> keeps =
                    policy -> policy[1].subtract(bound).signum() * (limit.isCeiling() ? 1 : -1) <= 0;
            List<BigDecimal> found = new ArrayList<>();
            for (BigDecimal[] inside : policies.stream().filter(keeps).toList()) {
                found.add(inside[0]);
                for (BigDecimal[] outside :
                        policies.stream().filter(keeps.negate()).toList()) {
                    BigDecimal weight =
                            bound.subtract(inside[1]).divide(outside[1].subtract(inside[1]), Decimals.DIGITS);
                    found.add(inside[0].add(weight.multiply(outside[0].subtract(inside[0]))));
                }
            }
            return found.stream()
                    .max(objective.minimize() ? Comparator.reverseOrder() : Comparator.<BigDecimal>naturalOrder());
        }

        Limit limit() {
            DoubleSummaryStatistics range = policies.stream()
                    .mapToDouble(policy -> policy[1].doubleValue())
                    .summaryStatistics();
            double spread = range.getMax() - range.getMin() + 0.01;
            return new Limit("spend", random.nextBoolean(), range.getMin() + spread * random.nextDouble(-0.1, 1.1));
        }

        Solver<String, String> solver(Limit limit) {
            return Solver.of(mdp, objective).subjectTo(List.of(limit), List.of("s0"));
        }
    }

    private static void forEachSample(Consumer<Sample> test) {
        for (int seed = 0; seed < MODELS; seed++) {
            Sample sample = Sample.of(seed);
            Case.naming(seed + " " + sample.objective + " " + sample.model.table, () -> test.accept(sample));
        }
    }

    private static <S> long mixing(Solution<S, ?> solution) {
        return solution.mdp().states().stream()
                .filter(state -> solution.shares(state).size() > 1)
                .count();
    }

    @Test
    void theStartHoldsTheOptimumOrTheLimitIsRefused() {
        forEachSample(sample -> {
            Limit limit = sample.limit();
            Optional<BigDecimal> optimum = sample.optimum(limit);
            if (optimum.isEmpty()) {
                assertThatThrownBy(sample.solver(limit)::solve).hasMessageContaining("spend that can be reached");
                return;
            }
            Solution<String, String> best = sample.solver(limit).solve();
            // Values that are all 0 allow no error, and a price is rounded.
            assertThat(best.status().isComplete()
                            || Arrays.stream(best.values()).allMatch(value -> Math.abs(value) < 1e-12))
                    .isTrue();
            assertThat(verdict(best).result()).isEqualTo(Result.PROVEN);
            assertThat(mixing(best)).isLessThanOrEqualTo(1);
            for (Solution<String, String> each : List.of(
                    best,
                    sample.solver(limit).maxRounds(1).solve(),
                    sample.solver(limit).timeLimit(Duration.ZERO).solve())) {
                Estimate start = Starts.value(each);
                BigDecimal[] amounts = sample.amounts(state -> Decimals.shares(each, state));
                Solution.Bounds spent = each.constraints().getFirst().bounds();
                assertThat(Decimals.holds(start.lower(), optimum.get(), start.upper()))
                        .as("%s in %s", optimum, start)
                        .isTrue();
                assertThat(Decimals.holds(start.lower(), amounts[0], start.upper()))
                        .isTrue();
                assertThat(Decimals.holds(spent.lower(), amounts[1], spent.upper()))
                        .isTrue();
            }
            double step = 1e-7 * (1 + Math.abs(limit.bound()));
            Limit looser = new Limit("spend", limit.isCeiling(), limit.bound() + (limit.isCeiling() ? step : -step));
            double slope = sample.optimum(looser)
                            .orElseThrow()
                            .subtract(optimum.get())
                            .abs()
                            .doubleValue()
                    / step;
            assertThat(best.constraints().getFirst().price()).isCloseTo(slope, within(1e-3 * (1 + slope)));
        });
    }

    @Test
    void aFrontierGivesTheOptimumOfEveryLimit() {
        forEachSample(sample -> {
            List<Frontier.Point<String, String>> points = Frontier.of(
                            Solver.of(sample.mdp, sample.objective).tolerance(1e-9),
                            "spend",
                            Objective.Direction.MINIMIZE,
                            List.of("s0"),
                            300)
                    .points();
            for (int k = 0; k < points.size(); k++) {
                Frontier.Point<String, String> left = points.get(k);
                Frontier.Point<String, String> right = points.get(Math.min(k + 1, points.size() - 1));
                double between =
                        (left.against().upper() + right.against().upper()) / 2 + (k + 1 == points.size() ? 1e9 : 0);
                double optimum = sample.optimum(Limit.atMost("spend", between))
                        .orElseThrow()
                        .doubleValue();
                assertThat((left.value().value() + right.value().value()) / 2)
                        .isCloseTo(optimum, within(1e-5 * (1 + Math.abs(optimum))));
            }
            double least = sample.policies.stream()
                    .mapToDouble(policy -> policy[1].doubleValue())
                    .min()
                    .orElseThrow();
            assertThat(points.getFirst().against().value()).isCloseTo(least, within(1e-5));
        });
    }

    /** Every state ties: a treatment earns 1 and spends 1, and a rest takes a bed. */
    @ParameterizedTest
    @ValueSource(ints = {1, 2})
    void tiesInEveryStateLeaveFewThatMix(int limits) {
        Mdp<Integer, Integer> ring = Mdp.<Integer, Integer>explore(0, (at, actions) -> {
                    for (int action = 0; action < 3; action++) {
                        actions.add(action)
                                .reward(action)
                                .to((at + 1 + action) % 40, 0.5)
                                .to(at * 7 % 40, 0.5);
                    }
                })
                .withNamedRewards("spend", (_, action) -> action == 2 ? 1 : 0)
                .withNamedRewards("beds", (_, action) -> action == 1 ? 1 : 0);
        List<Limit> given =
                List.of(Limit.atMost("spend", 3), Limit.atMost("beds", 2)).subList(0, limits);
        Solution<Integer, Integer> best = Solver.of(ring, Objective.discounted(0.9))
                .subjectTo(given, List.of(0))
                .solve();
        assertProven(best);
        assertThat(Starts.value(best).value()).isCloseTo(limits == 1 ? 13 : 8, within(1e-5));
        assertThat(mixing(best)).isLessThanOrEqualTo(limits);
    }

    @Test
    void aLimitWithNoRoomIsKept() {
        Mdp<String, String> mdp =
                Table.parse("a,x,a,1,1\na,y,a,1,3").mdp().withNamedRewards("spend", new double[] {0, 1});
        Solver<String, String> solver = Solver.of(mdp, Objective.discounted(0.9));
        Solution<String, String> none =
                solver.subjectTo(Limit.parse("spend <= 0")).solve();
        assertProven(none);
        assertThat(none.action("a")).isEqualTo("x");
        Solution<String, String> exactly = solver.subjectTo(Limit.atMost("spend", 4), Limit.atLeast("spend", 4))
                .solve();
        assertProven(exactly);
        assertThat(exactly.shares("a").get("y")).isCloseTo(0.4, within(1e-6));
        assertThatThrownBy(solver.subjectTo(Limit.atMost("spend", 4), Limit.atLeast("spend", 5))::solve)
                .hasMessageContainingAll("spend>=5 together with [spend<=4]", "most spend that can be reached is");
    }

    @Test
    void aCertificateIsRefutedWhereAnyRewardDiffers() {
        Mdp<String, String> plain =
                Table.parse("a,x,a,1,1\na,y,a,1,3\na,z,a,1,0").mdp();
        Mdp<String, String> mdp = plain.withNamedRewards("spend", new double[] {0, 1, 0});
        Certificate certificate = read(bytes(Solver.of(mdp, Objective.discounted(0.9))
                .subjectTo(Limit.atMost("spend", 4))
                .solve()));
        assertThat(Verifier.verify(mdp, certificate).result()).isEqualTo(Result.PROVEN);
        for (Mdp<String, String> other : List.of(
                mdp.withRewards(new double[] {1, 3, 1.1}),
                mdp.withRewards(new double[] {0.9, 3, 0}),
                plain.withNamedRewards("spend", new double[] {0, 1.1, 0}),
                plain.withNamedRewards("spend", new double[] {0, 1, -1}))) {
            assertThat(Verifier.verify(other, certificate).result()).isEqualTo(Result.REFUTED);
        }
    }

    @Test
    void whatNoPolicyByStateCanDoIsRefused() {
        Mdp<String, String> mdp = Table.parse("a,stay,a,1,1\na,go,b,1,0\nb,stay,b,1,3")
                .mdp()
                .withNamedRewards("spend", new double[] {0, 0, 1});
        List<Limit> half = List.of(Limit.atMost("spend", 0.5));
        assertThatThrownBy(Solver.of(mdp, Objective.average()).subjectTo(half, List.of("a"))::solve)
                .hasMessageContaining("no policy by state");
        assertThatThrownBy(Solver.of(mdp, Objective.total()).subjectTo(half, List.of("a"))::solve)
                .hasMessageContaining("finite sums");
        assertThatThrownBy(Solver.of(mdp, Objective.total().within(3)).subjectTo(half, List.of("a"))::solve)
                .hasMessageContaining("horizon");
        assertThatThrownBy(() -> Limit.parse("spend<1,5")).hasMessageContaining("NAME<=X");
    }
}
