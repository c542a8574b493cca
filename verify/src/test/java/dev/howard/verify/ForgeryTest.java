package dev.howard.verify;

import static dev.howard.verify.VerifierTest.bytes;
import static dev.howard.verify.VerifierTest.read;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.howard.model.Mdp;
import dev.howard.model.ModelException;
import dev.howard.model.Objective;
import dev.howard.oracle.Case;
import dev.howard.oracle.Case.Kind;
import dev.howard.oracle.Exact;
import dev.howard.oracle.Table;
import dev.howard.solve.Solver;
import dev.howard.verify.Verdict.Result;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** False answers are refuted. The oracle says which are false, and the forger bends the witnesses to fit the claims. */
final class ForgeryTest {
    private static final int MODELS = Integer.getInteger("howard.models", 150);
    private static final int FORGERIES_OF_EACH = 40;

    @ParameterizedTest
    @EnumSource
    void eachFalseCertificateIsRefuted(Kind kind) {
        AtomicInteger refuted = new AtomicInteger();
        Case.forEach(Table::random, kind, MODELS, test -> {
            if (test.oracle().isRefusable()) {
                return;
            }
            byte[] genuine = bytes(Solver.solve(test.mdp(), test.objective()));
            for (int forgery = 0; forgery < FORGERIES_OF_EACH; forgery++) {
                Certificate certificate = read(genuine);
                forge(certificate, test);
                if (isFalse(certificate, test)) {
                    Verdict verdict = Verifier.verify(test.mdp(), certificate);
                    assertThat(verdict.result())
                            .as("forgery %s: %s", forgery, verdict)
                            .isEqualTo(Result.REFUTED);
                    assertThat(verdict.reason()).startsWith("state 's");
                    refuted.incrementAndGet();
                }
            }
        });
        assertThat(refuted.get()).isGreaterThan(MODELS * FORGERIES_OF_EACH / 5);
    }

    private static void forge(Certificate certificate, Case test) {
        Random random = test.random();
        List<String> states = test.mdp().states();
        int[] some = random.ints(1 + random.nextInt(2 * states.size()), 0, states.size())
                .distinct()
                .filter(state -> !test.mdp().isTerminal(states.get(state)) || random.nextInt(20) == 0)
                .toArray();
        double other = certificate.values[random.nextInt(states.size())];
        double constant = new double[] {0, 1, -1, other, other, Double.POSITIVE_INFINITY, Double.NEGATIVE_INFINITY}
                [random.nextInt(7)];
        double shift = (random.nextBoolean() ? 1 : -1) * Math.pow(10, -random.nextInt(6));
        int way = random.nextInt(4);
        if (way == 3) {
            claimWhatAnotherPolicyEarns(certificate, test);
        }
        for (int state : some) {
            switch (way) {
                case 0 -> claim(certificate, state, constant);
                case 1 -> shift(certificate, state, shift);
                case 2 -> choose(certificate, test, state);
                default -> {}
            }
        }
        for (Certificate.WitnessedBounds side : List.of(certificate.lower, certificate.upper)) {
            for (double[] ranks :
                    random.nextBoolean() ? List.of(side.levels(), side.distances()) : List.<double[]>of()) {
                int most = 1 + random.nextInt(states.size());
                Arrays.setAll(ranks, state -> random.nextInt(most));
            }
        }
    }

    /** Such values are a fixed point of the policy's backup, and often of the optimal one. */
    private static void claimWhatAnotherPolicyEarns(Certificate certificate, Case test) {
        for (int state = 0; state < certificate.states; state++) {
            choose(certificate, test, state);
        }
        earned(certificate, test)
                .forEach((state, value) ->
                        claim(certificate, test.mdp().indexOf(state), value.hasLimit() ? value.toDouble() : 0));
    }

    private static void claim(Certificate certificate, int state, double value) {
        certificate.values[state] = value;
        for (Certificate.WitnessedBounds side : List.of(certificate.lower, certificate.upper)) {
            side.bounds()[state] = value;
            int width = side.values().length / certificate.states;
            for (int term = 0; term < width; term++) {
                side.values()[width * state + term] = term == 0 ? value : 0;
            }
        }
    }

    private static void shift(Certificate certificate, int state, double by) {
        certificate.values[state] += by;
        for (Certificate.WitnessedBounds side : List.of(certificate.lower, certificate.upper)) {
            side.bounds()[state] += by;
            if (side.values().length > 0) {
                side.values()[side.values().length / certificate.states * state] += by;
            }
        }
    }

    private static void choose(Certificate certificate, Case test, int state) {
        String name = test.mdp().states().get(state);
        List<String> actions = test.mdp().actions(name);
        if (!actions.isEmpty()) {
            int place = test.random().nextInt(actions.size());
            certificate.actions[state] = place;
            certificate.names[state] = 31 * name.hashCode() + actions.get(place).hashCode();
        }
    }

    private static String action(Certificate certificate, Case test, String state) {
        return test.mdp().actions(state).get((int)
                certificate.actions[test.mdp().indexOf(state)]);
    }

    private static Map<String, Exact> earned(Certificate certificate, Case test) {
        return test.oracle().earned(state -> List.of(action(certificate, test, state)));
    }

    /** Whether a bound misses the truth by more than rounding. */
    private static boolean isFalse(Certificate certificate, Case test) {
        int steps = test.objective().horizon().orElse(-1);
        Map<String, Exact> earned =
                steps < 0 ? earned(certificate, test) : test.oracle().optimum();
        return test.mdp().states().stream().anyMatch(state -> {
            int number = test.mdp().indexOf(state);
            Exact policy = steps > 0 && !test.mdp().isTerminal(state)
                    ? test.oracle().firstMove(state, action(certificate, test, state))
                    : earned.get(state);
            return List.of(test.oracle().optimum().get(state), policy).stream()
                    .mapToDouble(Exact::toDouble)
                    .anyMatch(truth -> truth < certificate.lower.bounds()[number] - 1e-7
                            || truth > certificate.upper.bounds()[number] + 1e-7);
        });
    }

    @Test
    void aCertificateIsForItsOwnModel() {
        String machine = "good,run,good,0.7,10\ngood,run,worn,0.3,10\nworn,run,worn,1,4\nworn,fix,good,1,-6";
        byte[] genuine = bytes(Solver.solve(Table.parse(machine).mdp(), Objective.discounted(0.9)));
        for (String other : List.of(
                machine.replace("-6", "-6.001"),
                machine.replace("1,4", "1,6"),
                machine.replace("fix", "mend"),
                machine.replace("worn", "old"),
                machine + "\nworn,sell,sold,1,0")) {
            Verdict verdict = Verifier.verify(Table.parse(other).mdp(), read(genuine));
            assertThat(verdict.result()).isEqualTo(Result.REFUTED);
            assertThat(verdict.reason()).matches("state '(worn|old|sold)'.*");
        }
    }

    @Test
    void aDamagedFileIsRefused() {
        byte[] genuine = bytes(Solver.solve(
                Table.hardCase("endless_trap").mdp(), Objective.total().until("home")));
        for (int at = 0; at < genuine.length; at++) {
            byte[] flipped = genuine.clone();
            flipped[at] ^= (byte) (1 << at % 8);
            for (byte[] damaged :
                    List.of(flipped, Arrays.copyOf(genuine, at), Arrays.copyOf(genuine, genuine.length + 1))) {
                assertThatThrownBy(() -> read(damaged))
                        .isInstanceOf(ModelException.class)
                        .hasMessageContaining("--certificate");
            }
        }
    }

    /** The first file is the proof of a solver that dropped the ending, and found no limit. The second is a true one. */
    @Test
    void savedCertificatesOfACoinToss() throws IOException {
        Mdp<String, String> coin = Mdp.explore(
                "s", (state, actions) -> actions.add("go").reward(3).to("s", .5).end(.5, 0));
        for (Map.Entry<String, Result> saved :
                Map.of("coin-infinite", Result.REFUTED, "coin", Result.PROVEN).entrySet()) {
            try (InputStream in = ForgeryTest.class.getResourceAsStream("/" + saved.getKey() + ".cert")) {
                assertThat(Verifier.verify(coin, Certificate.read(in)).result()).isEqualTo(saved.getValue());
            }
        }
    }
}
