package dev.howard.graph;

import static org.assertj.core.api.Assertions.assertThat;

import dev.howard.sparse.Choices;
import dev.howard.sparse.Vectors;
import java.util.Random;
import java.util.function.ObjIntConsumer;
import org.junit.jupiter.api.Test;

/** Each process is asked about several sets in turn, so that a kept result must not be given for another question. */
final class ReachabilityTest {
    @Test
    void aStateMayReachASetIfItDoesUnderSomePolicy() {
        forManyTargets((process, set) -> {
            int expected = process.policies().stream()
                    .mapToInt(policy -> process.reaching(set, policy))
                    .reduce(0, (a, b) -> a | b);
            assertThat(process.paths.mayReach(process.flags(set), process.usable))
                    .isEqualTo(process.flags(expected));

            int[] policy = Vectors.filled(process.choices.states, Choices.NONE);
            assertThat(process.paths.steerTowards(process.flags(set), process.usable, policy))
                    .isEqualTo(process.flags(expected));
            assertThat(process.reaching(set, policy)).isEqualTo(expected);
            for (int state = 0; state < policy.length; state++) {
                if (SmallProcess.has(expected & ~set, state)) {
                    assertThat(process.owner(policy[state])).isEqualTo(state);
                    assertThat(process.usable[policy[state]]).isTrue();
                } else {
                    assertThat(policy[state]).isEqualTo(Choices.NONE);
                }
            }
        });
    }

    @Test
    void aStateCannotAvoidASetIfItMayReachItUnderEveryPolicy() {
        forManyTargets((process, set) -> {
            int expected = process.policies().stream()
                    .mapToInt(policy -> process.reaching(set, policy))
                    .reduce(process.all, (a, b) -> a & b);
            Region found = process.paths.cannotAvoid(process.flags(set), process.usable);

            assertThat(found.states()).isEqualTo(process.flags(expected));
            assertThat(found.pairs())
                    .isEqualTo(Flags.where(
                            process.usable.length,
                            pair -> process.usable[pair] && (process.next(pair) & expected) == 0));
        });
    }

    @Test
    void aStateSurelyReachesASetIfItDoesUnderSomePolicyAndSteeringFindsOne() {
        forManyTargets((process, set) -> {
            int expected = process.policies().stream()
                    .mapToInt(policy -> process.surelyReaching(set, policy))
                    .reduce(0, (a, b) -> a | b);
            // The process stops in the set.
            boolean[] usable = Flags.without(process.usable, process.paths.choices.pairsOf(process.flags(set)));
            Region found = process.paths.surelyReach(process.flags(set), usable);
            assertThat(found.states()).isEqualTo(process.flags(expected));

            int[] policy = Vectors.filled(process.choices.states, Choices.NONE);
            process.paths.steerTowards(process.flags(set), found.pairs(), policy);
            assertThat(process.surelyReaching(set, policy)).isEqualTo(expected);
        });
    }

    @Test
    void aPolicyIsMadeProperAndChangedOnlyWhereItWasNot() {
        SmallProcess.forMany(process -> {
            Choices choices = process.choices;
            int ends = SmallProcess.mask(Flags.where(choices.states, choices::isTerminal));
            if (process.reaching(ends, Vectors.identity(choices.pairs())) == process.all) {
                int[] before = choices.firstPairs();
                int[] policy = before.clone();
                process.paths.makeProper(policy);

                assertThat(process.surelyReaching(ends, policy)).isEqualTo(process.all);
                int changed = SmallProcess.mask(Flags.where(choices.states, state -> policy[state] != before[state]));
                assertThat(changed & process.surelyReaching(ends, before)).isZero();
            }
        });
    }

    private static void forManyTargets(ObjIntConsumer<SmallProcess> check) {
        Random random = new Random(2);
        SmallProcess.forMany(process -> {
            boolean[] usable = process.usable.clone();
            check.accept(process, 1 << random.nextInt(process.choices.states));
            check.accept(process, random.nextInt(process.all + 1));
            assertThat(process.usable).isEqualTo(usable);
        });
    }
}
