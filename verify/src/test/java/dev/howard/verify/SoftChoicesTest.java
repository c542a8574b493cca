package dev.howard.verify;

import static dev.howard.verify.Decimals.DIGITS;
import static dev.howard.verify.Decimals.exp;
import static dev.howard.verify.Decimals.log;
import static dev.howard.verify.VerifierTest.assertProven;
import static dev.howard.verify.VerifierTest.bytes;
import static dev.howard.verify.VerifierTest.read;
import static dev.howard.verify.VerifierTest.verdict;
import static java.math.BigDecimal.ONE;
import static java.math.BigDecimal.ZERO;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.howard.analyze.Simulation;
import dev.howard.method.Method;
import dev.howard.method.Status;
import dev.howard.model.Mdp;
import dev.howard.model.Objective;
import dev.howard.model.Policy;
import dev.howard.oracle.Case;
import dev.howard.oracle.Table;
import dev.howard.solve.Solution;
import dev.howard.solve.Solver;
import dev.howard.verify.Verdict.Result;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Soft choices, against soft policy iteration with 60 digits. {@code -Dhoward.models=N} sets the number of random models. */
final class SoftChoicesTest {
    private static final int MODELS = Integer.getInteger("howard.models", 150);
    private static final double[] DISCOUNTS = {0, 0.5, 0.95, 0.9999, 0.999999999};
    private static final double[] TEMPERATURES = {1e-9, 0.01, 1, 1, 30, 1e6};

    /** Maximises, so costs are negated. */
    private record SoftOracle(Decimals model, BigDecimal temperature, BigDecimal sign) {
        BigDecimal reward(String state, String action) {
            return sign.multiply(model.mean(state, action, Table.Line::reward));
        }

        /** Writes the softmax, and returns the backup. */
        BigDecimal backup(String state, BigDecimal[] values, Map<String, BigDecimal> shares) {
            model.table
                    .actions(state)
                    .forEach(action ->
                            shares.put(action, reward(state, action).add(model.later(state, action, values))));
            if (shares.isEmpty()) {
                return ZERO;
            }
            BigDecimal best = Collections.max(shares.values());
            shares.replaceAll((_, q) -> exp(q.subtract(best).divide(temperature, DIGITS)));
            BigDecimal sum = shares.values().stream().reduce(ZERO, BigDecimal::add);
            shares.replaceAll((_, weight) -> weight.divide(sum, DIGITS));
            shares.values().removeIf(share -> share.signum() == 0);
            return best.add(temperature.multiply(log(sum)), DIGITS);
        }

        Map<String, BigDecimal> softmax(String state, BigDecimal[] values) {
            Map<String, BigDecimal> shares = new HashMap<>();
            backup(state, values, shares);
            return shares;
        }

        BigDecimal[] earned(Function<String, Map<String, BigDecimal>> policy) {
            Map<String, Map<String, BigDecimal>> shares =
                    model.states.stream().collect(Collectors.toMap(state -> state, policy));
            return model.evaluate(
                    shares::get,
                    (state, action) -> reward(state, action)
                            .subtract(temperature.multiply(log(shares.get(state).get(action)))));
        }

        BigDecimal[] over(int steps) {
            BigDecimal[] later = steps == 0 ? null : over(steps - 1);
            return model.states.stream()
                    .map(state -> later == null ? ZERO : backup(state, later, new HashMap<>()))
                    .toArray(BigDecimal[]::new);
        }

        BigDecimal[] optimum() {
            BigDecimal[] values = over(0);
            for (int round = 0; round < 100; round++) {
                BigDecimal[] old = values;
                BigDecimal[] next = earned(state -> softmax(state, old));
                if (IntStream.range(0, old.length)
                        .allMatch(k -> next[k].subtract(old[k]).abs().doubleValue()
                                <= 1e-25 * next[k].abs().doubleValue())) {
                    return next;
                }
                values = next;
            }
            throw new AssertionError("the oracle does not converge");
        }

        void assertHeld(BigDecimal[] values, Solution<String, String> solution) {
            for (int k = 0; k < values.length; k++) {
                Solution.Bounds bounds = solution.bounds(model.states.get(k));
                assertThat(Decimals.holds(bounds.lower(), sign.multiply(values[k]), bounds.upper()))
                        .as("%s in %s", values[k], bounds)
                        .isTrue();
            }
        }
    }

    private static void forEachModel(boolean horizon, BiConsumer<Solver<String, String>, SoftOracle> test) {
        for (int seed = 0; seed < MODELS; seed++) {
            Random random = new Random(new SplittableRandom(seed).nextLong());
            Table table = Table.random(random).widened(random);
            double discount = horizon && random.nextBoolean() ? 1 : DISCOUNTS[random.nextInt(DISCOUNTS.length)];
            Objective plain =
                    horizon ? Objective.discounted(discount).within(random.nextInt(7)) : Objective.discounted(discount);
            Objective objective = (random.nextBoolean() ? plain.minimizing() : plain)
                    .softened(TEMPERATURES[random.nextInt(TEMPERATURES.length)]);
            SoftOracle oracle = new SoftOracle(
                    new Decimals(table, objective.exactDiscount()),
                    new BigDecimal(objective.temperature()),
                    objective.minimize() ? ONE.negate() : ONE);
            Case.naming(
                    seed + " " + objective + " " + table, () -> test.accept(Solver.of(table.mdp(), objective), oracle));
        }
    }

    /** The manual's limits: rounding adds up over the steps, and values may all be tiny beside the rewards. */
    private static void assertProvenWhereDoublesAllow(Solution<String, String> best) {
        Objective objective = best.objective();
        double largest = Arrays.stream(best.values()).map(Math::abs).max().orElseThrow();
        double steps = objective.horizon().isPresent() ? objective.horizon().getAsInt() : 1 / objective.leak();
        if (best.status() == Status.PRECISION_LIMIT
                && ((1 + objective.temperature()) * steps > 1e6 || largest < 1e-6)) {
            assertThat(verdict(best).result()).isEqualTo(Result.PROVEN);
        } else {
            assertProven(best);
        }
    }

    @Test
    void theBoundsHoldTheOptimumAndWhatThePolicyEarns() {
        forEachModel(false, (solver, oracle) -> {
            BigDecimal[] optimum = oracle.optimum();
            Solution<String, String> best = solver.solve();
            assertProvenWhereDoublesAllow(best);
            for (Solution<String, String> each : List.of(
                    best,
                    solver.maxRounds(1).solve(),
                    solver.timeLimit(Duration.ZERO).solve())) {
                oracle.assertHeld(optimum, each);
                oracle.assertHeld(oracle.earned(state -> Decimals.shares(each, state)), each);
                assertThat(verdict(each).result()).isNotEqualTo(Result.REFUTED);
            }
            for (String state : oracle.temperature.doubleValue() >= 1 ? oracle.model.states : List.<String>of()) {
                oracle.softmax(state, optimum)
                        .forEach(
                                (action, share) -> assertThat(best.shares(state).getOrDefault(action, 0.0))
                                        .isCloseTo(share.doubleValue(), within(1e-5)));
            }
        });
    }

    @Test
    void anEvaluationCountsTheEntropy() {
        forEachModel(false, (solver, oracle) -> {
            Solution<String, String> uniform = solver.evaluate(Policy.uniform());
            assertThat(uniform.status()).isEqualTo(Status.EVALUATED);
            oracle.assertHeld(oracle.earned(state -> Decimals.shares(uniform, state)), uniform);
        });
    }

    @Test
    void aHorizonIsSolvedBackwards() {
        forEachModel(true, (solver, oracle) -> {
            Solution<String, String> best = solver.solve();
            assertProvenWhereDoublesAllow(best);
            oracle.assertHeld(oracle.over(best.objective().horizon().orElseThrow()), best);
        });
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void otherSharesOrBoundsAreRefuted(boolean horizon) {
        Objective objective = horizon
                ? Objective.total().within(5).softened(1)
                : Objective.discounted(0.9).softened(1);
        Mdp<String, String> mdp =
                Table.parse("a,x,a,1,1\na,y,b,1,0\nb,x,a,1,4\nb,y,b,1,1").mdp();
        byte[] genuine = bytes(Solver.solve(mdp, objective));
        List<Consumer<Certificate>> forgeries = List.of(
                forged -> Arrays.fill(forged.shares, 0, 2, 0.5),
                forged -> forged.shares[0] = 2,
                forged -> shift(forged, 1e-3),
                forged -> shift(forged, -1e-3));
        for (Consumer<Certificate> forgery : forgeries) {
            Certificate forged = read(genuine);
            forgery.accept(forged);
            assertThat(Verifier.verify(mdp, forged).result()).isEqualTo(Result.REFUTED);
        }
    }

    private static void shift(Certificate certificate, double by) {
        certificate.values[0] += by;
        for (Certificate.WitnessedBounds side : List.of(certificate.lower, certificate.upper)) {
            side.bounds()[0] += by;
            if (side.values().length > 0) {
                side.values()[0] += by;
            }
        }
    }

    @Test
    void aHugePenaltyCostsOtherStatesNoDigits() {
        Mdp<String, String> mdp = Table.parse("a,x,a,1,0\na,y,a,1,0\na,z,dead,1,0\ndead,x,dead,1,-1e14")
                .mdp();
        Solution<String, String> best =
                Solver.solve(mdp, Objective.discounted(0.9).softened(2));
        assertProven(best);
        assertThat(best.value("a")).isCloseTo(20 * Math.log(2), within(2e-5));
        assertThat(best.shares("a")).isEqualTo(Map.of("x", 0.5, "y", 0.5));
    }

    @Test
    void newtonsMethodNeedsFewRoundsOnAWalkThatMixesSlowly() {
        Mdp<Integer, Integer> walk = Mdp.explore(0, (at, actions) -> {
            for (int push = 0; push < 40; push++) {
                actions.add(push)
                        .reward(-Math.abs(at - 700) / 50.0 - push / 10.0)
                        .to(Math.min(at + push, 999), 0.5)
                        .to(Math.max(at - 1 - push / 2, 0), 0.5);
            }
        });
        Solution<Integer, Integer> best =
                Solver.solve(walk, Objective.discounted(0.9999).softened(1));
        assertProven(best);
        assertThat(best.rounds()).hasSizeLessThan(10);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void simulatedReturnsEstimateTheSoftValue(boolean horizon) {
        Objective objective = (horizon ? Objective.total().within(4) : Objective.discounted(0.5))
                .minimizing()
                .softened(2);
        Mdp<String, String> mdp =
                Table.parse("a,x,a,1,1\na,y,b,1,0\nb,x,a,1,6\nb,y,b,1,3").mdp();
        Simulation<String, String> simulation = Simulation.optimal(Solver.of(mdp, objective));
        assertThat(simulation.run(20_000).mean()).isCloseTo(simulation.expected(), within(0.08));
    }

    @Test
    void whatHasNoMeaningIsRefused() {
        Solver<String, String> solver = Solver.of(
                Table.parse("a,x,a,1,1").mdp(), Objective.discounted(0.5).softened(1));
        assertThatThrownBy(() -> Objective.average().softened(1)).hasMessageContaining("discount below 1 or a horizon");
        assertThatThrownBy(() -> Objective.discounted(0.5).softened(-1)).hasMessageContaining("from 1e-100");
        assertThatThrownBy(() -> solver.method(Method.POLICY).solve()).hasMessageContaining("Newton");
        assertThatThrownBy(() -> solver.improve(Policy.uniform())).hasMessageContaining("temperature");
        assertThatThrownBy(solver::iterate).hasMessageContaining("temperature");
    }
}
