package dev.howard.language;

import static org.assertj.core.api.Assertions.assertThat;

import dev.howard.io.data.Variables;
import dev.howard.model.Mdp;
import dev.howard.model.Outcome;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.IntBinaryOperator;
import java.util.function.IntFunction;
import java.util.function.ToIntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Random modules that synchronise are written in both languages, and run by plain Java. The larger ones are compiled, and explored
 * by several threads.
 */
final class RandomProgramsTest {
    private static final int MODULES = 3;

    @TempDir
    Path folder;

    private record Term(String prism, String jani, ToIntFunction<List<Integer>> value) {}

    private record Move(int module, String action, Term guard, List<Term> targets) {}

    @Test
    void bothLanguagesGiveTheModelThatTheCommandsMean() {
        int largest = 0;
        for (int seed = 0; seed < 40; seed++) {
            Random random = new Random(seed);
            int size = seed % 8 == 0 ? 17 : 2 + random.nextInt(4);
            List<Move> moves = new ArrayList<>();
            for (int k = 0; k < 8 * MODULES; k++) {
                Term guard = random.nextBoolean()
                        ? truth(random, 2)
                        : binary(
                                "&",
                                "∧",
                                equal(variable(k % MODULES), number(random.nextInt(size))),
                                truth(random, 1),
                                (a, b) -> a & b);
                moves.add(new Move(
                        k % MODULES,
                        List.of("", "", "", "a", "b").get(random.nextInt(5)),
                        guard,
                        Stream.generate(() -> modulo(whole(random, 2), size))
                                .limit(1 + random.nextInt(2))
                                .toList()));
            }
            for (String text : List.of(prism(moves, size), jani(moves, size))) {
                Mdp<String, String> mdp = Texts.of(text, folder).model().mdp();
                largest = Math.max(largest, mdp.states().size());
                assertThat(mdp.states().getFirst()).isEqualTo("(0,0,0)");
                for (String state : mdp.states()) {
                    List<String> found = mdp.actions(state).stream()
                            .map(action -> mdp.outcomes(state, action).stream()
                                    .collect(Collectors.toMap(
                                            Outcome::next, Outcome::probability, Double::sum, TreeMap::new))
                                    .toString())
                            .sorted()
                            .toList();
                    assertThat(found)
                            .as("seed %d, state %s", seed, state)
                            .isEqualTo(choices(
                                    moves,
                                    Variables.split(state).stream()
                                            .map(Integer::valueOf)
                                            .toList()));
                }
            }
        }
        assertThat(largest).isGreaterThan(2000);
    }

    private static List<String> choices(List<Move> moves, List<Integer> state) {
        List<Move> enabled = moves.stream()
                .filter(move -> move.guard.value.applyAsInt(state) == 1)
                .toList();
        List<List<Move>> sets = new ArrayList<>();
        enabled.stream().filter(move -> move.action.isEmpty()).forEach(move -> sets.add(List.of(move)));
        for (String action : List.of("a", "b")) {
            List<List<Move>> joint = List.of(List.of());
            for (int module : owners(moves, action)) {
                joint = joint.stream()
                        .flatMap(some -> enabled.stream()
                                .filter(move -> move.module == module && move.action.equals(action))
                                .map(move -> Stream.concat(some.stream(), Stream.of(move))
                                        .toList()))
                        .toList();
            }
            joint.stream().filter(some -> !some.isEmpty()).forEach(sets::add);
        }
        return (sets.isEmpty() ? Stream.of(List.<Move>of()) : sets.stream())
                .map(set -> {
                    Map<String, Double> outcomes = new TreeMap<>();
                    for (int draw = 0; draw < 1 << MODULES; draw++) {
                        List<String> next = new ArrayList<>(
                                state.stream().map(String::valueOf).toList());
                        for (Move move : set) {
                            next.set(
                                    move.module,
                                    ""
                                            + move.targets
                                                    .get((draw >> move.module & 1) % move.targets.size())
                                                    .value
                                                    .applyAsInt(state));
                        }
                        outcomes.merge(Variables.join(next), 1.0 / (1 << MODULES), Double::sum);
                    }
                    return outcomes.toString();
                })
                .sorted()
                .toList();
    }

    private static List<Integer> owners(List<Move> moves, String action) {
        return moves.stream()
                .filter(move -> move.action.equals(action))
                .map(Move::module)
                .distinct()
                .toList();
    }

    private static String prism(List<Move> moves, int size) {
        return "mdp\n"
                + each(
                        "",
                        module -> "module m%d v%1$d : [0..%d];\n%s endmodule\n"
                                .formatted(
                                        module,
                                        size - 1,
                                        join(
                                                "",
                                                moves.stream().filter(move -> move.module == module),
                                                move -> "[%s] %s -> %s;\n"
                                                        .formatted(
                                                                move.action,
                                                                move.guard.prism,
                                                                join(
                                                                        " + ",
                                                                        move.targets.stream(),
                                                                        target -> "1/%d : (v%d'=%s)"
                                                                                .formatted(
                                                                                        move.targets.size(),
                                                                                        module,
                                                                                        target.prism))))));
    }

    private static String jani(List<Move> moves, int size) {
        String variables = each(
                ",",
                module ->
                        "{'name':'v%d','initial-value':0,'type':{'kind':'bounded','base':'int','lower-bound':0,'upper-bound':%d}}"
                                .formatted(module, size - 1));
        String automata = each(
                ",",
                module -> "{'name':'m%d','locations':[{'name':'l'}],'initial-locations':['l'],'edges':[%s]}"
                        .formatted(
                                module,
                                join(
                                        ",",
                                        moves.stream().filter(move -> move.module == module),
                                        RandomProgramsTest::edge)));
        String syncs = join(
                ",",
                Stream.of("a", "b"),
                action -> "{'result':'%s','synchronise':[%s]}"
                        .formatted(
                                action,
                                each(
                                        ",",
                                        module ->
                                                owners(moves, action).contains(module) ? "'" + action + "'" : "null")));
        return "{'jani-version':1,'type':'mdp','actions':[{'name':'a'},{'name':'b'}],'variables':[%s],'automata':[%s],'system':{'elements':[%s],'syncs':[%s]}}"
                .formatted(variables, automata, each(",", "{'automaton':'m%d'}"::formatted), syncs)
                .replace('\'', '"');
    }

    private static String edge(Move move) {
        return "{'location':'l',%s'guard':{'exp':%s},'destinations':[%s]}"
                .formatted(
                        move.action.isEmpty() ? "" : "'action':'" + move.action + "',",
                        move.guard.jani,
                        join(
                                ",",
                                move.targets.stream(),
                                target ->
                                        "{'location':'l','probability':{'exp':%s},'assignments':[{'ref':'v%d','value':%s}]}"
                                                .formatted(1.0 / move.targets.size(), move.module, target.jani)));
    }

    private static String each(String separator, IntFunction<String> ofModule) {
        return IntStream.range(0, MODULES).mapToObj(ofModule).collect(Collectors.joining(separator));
    }

    private static <T> String join(String separator, Stream<T> items, Function<T, String> text) {
        return items.map(text).collect(Collectors.joining(separator));
    }

    private static Term whole(Random random, int depth) {
        if (depth == 0) {
            return random.nextInt(3) == 0 ? number(random.nextInt(7)) : variable(random.nextInt(MODULES));
        }
        Term left = whole(random, depth - 1);
        Term right = whole(random, depth - 1);
        Term test = truth(random, 0);
        return switch (random.nextInt(6)) {
            case 0 -> binary("+", "+", left, right, Integer::sum);
            case 1 -> binary("-", "-", left, right, (a, b) -> a - b);
            case 2 -> binary("*", "*", left, right, (a, b) -> a * b);
            case 3 ->
                new Term(
                        "max(%s,%s)".formatted(left.prism, right.prism),
                        json("max", left, right),
                        state -> Math.max(left.value.applyAsInt(state), right.value.applyAsInt(state)));
            case 4 ->
                new Term(
                        "floor(%s/2)".formatted(left.prism),
                        "{'op':'floor','exp':%s}".formatted(json("/", left, number(2))),
                        state -> Math.floorDiv(left.value.applyAsInt(state), 2));
            default ->
                new Term(
                        "(%s?%s:%s)".formatted(test.prism, left.prism, right.prism),
                        "{'op':'ite','if':%s,'then':%s,'else':%s}".formatted(test.jani, left.jani, right.jani),
                        state -> (test.value.applyAsInt(state) == 1 ? left : right).value.applyAsInt(state));
        };
    }

    private static Term truth(Random random, int depth) {
        Term left = depth == 0 ? whole(random, 0) : truth(random, depth - 1);
        Term right = depth == 0 ? whole(random, 0) : truth(random, depth - 1);
        return switch (random.nextInt(4) + (depth == 0 ? 0 : 4)) {
            case 0 -> binary("<", "<", left, right, (a, b) -> a < b ? 1 : 0);
            case 1 -> binary(">=", "≥", left, right, (a, b) -> a >= b ? 1 : 0);
            case 2 -> binary("!=", "≠", left, right, (a, b) -> a != b ? 1 : 0);
            case 3, 4 -> equal(left, right);
            case 5 -> binary("&", "∧", left, right, (a, b) -> a & b);
            case 6 -> binary("|", "∨", left, right, (a, b) -> a | b);
            default -> binary("=>", "⇒", left, right, (a, b) -> (1 - a) | b);
        };
    }

    private static Term equal(Term left, Term right) {
        return binary("=", "=", left, right, (a, b) -> a == b ? 1 : 0);
    }

    private static Term modulo(Term term, int size) {
        return new Term(
                "mod(%s,%d)".formatted(term.prism, size),
                json("%", term, number(size)),
                state -> Math.floorMod(term.value.applyAsInt(state), size));
    }

    private static Term binary(String prism, String jani, Term left, Term right, IntBinaryOperator meaning) {
        return new Term(
                "(" + left.prism + prism + right.prism + ")",
                json(jani, left, right),
                state -> meaning.applyAsInt(left.value.applyAsInt(state), right.value.applyAsInt(state)));
    }

    private static String json(String operator, Term left, Term right) {
        return "{'op':'%s','left':%s,'right':%s}".formatted(operator, left.jani, right.jani);
    }

    private static Term number(int value) {
        return new Term("" + value, "" + value, _ -> value);
    }

    private static Term variable(int module) {
        return new Term("v" + module, "'v" + module + "'", state -> state.get(module));
    }
}
