package dev.howard.oracle;

import dev.howard.model.Mdp;
import dev.howard.model.MdpBuilder;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.regex.Pattern;

/** A small model as its author wrote it, in decimals. A state without lines is terminal. */
public record Table(List<Line> lines) {
    private static final Pattern COMMA_OUTSIDE_QUOTES = Pattern.compile(",(?=([^\"]*\"[^\"]*\")*[^\"]*$)");

    public record Line(
            String state, String action, String next, BigDecimal probability, BigDecimal reward, boolean terminal) {}

    /** From lines of {@code state,action,next_state,probability,reward[,terminal]}. */
    public static Table parse(String text) {
        return new Table(text.lines()
                .map(line -> COMMA_OUTSIDE_QUOTES.split(line.strip(), -1))
                .filter(cells -> !cells[0].equals("state") && !cells[4].equals("-inf"))
                .map(cells -> new Line(
                        cells[0],
                        cells[1],
                        cells[2],
                        new BigDecimal(cells[3]),
                        new BigDecimal(cells[4]),
                        cells.length > 5 && cells[5].equals("true")))
                .toList());
    }

    public static Table hardCase(String name) {
        try (InputStream file = Table.class.getResourceAsStream("/cases/" + name + ".csv")) {
            return parse(new String(file.readAllBytes(), StandardCharsets.UTF_8));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Rich in ties, free cycles, self-loops, dead ends and mixed signs. It always has the state {@code s0}. */
    public static Table random(Random random) {
        String[][] splits = {
            {"1"}, {"1"}, {"0.5", "0.5"}, {"0.9", "0.1"}, {"0.3", "0.7"}, {"0.25", "0.25", "0.5"}, {"0.99", "0.01"}
        };
        String[][] palettes = {
            {"0", "0", "0", "1", "-1"},
            {"0", "-1", "-1", "-2"},
            {"0", "0", "0", "1"},
            {"1", "2", "0.1", "0.3"},
            {"-0.1", "-0.2", "0.3", "-3", "7", "0"},
            {"-1", "-1", "-1", "0.5", "-1000", "0.001"}
        };
        return random(random, splits, palettes);
    }

    /** Like {@link #random}, with rare events, and rewards of very different sizes. */
    public static Table extreme(Random random) {
        String[][] splits = {
            {"1"}, {"0.5", "0.5"}, {"0.999999", "0.000001"}, {"1", "1e-13"}, {"1", "1e-40"}, {"0.3", "0.7", "1e-20"}
        };
        String[][] palettes = {
            {"0", "0", "0", "1"},
            {"0", "-1e-9", "-1", "-1e15"},
            {"1e-30", "3e-30", "0"},
            {"1e12", "-1", "1e-6", "-7e11"},
            {"-1e200", "1", "2"}
        };
        return random(random, splits, palettes);
    }

    private static Table random(Random random, String[][] splits, String[][] palettes) {
        String[] rewards = palettes[random.nextInt(palettes.length)];
        int states = 1 + random.nextInt(5);
        int reachable = states + random.nextInt(3);
        boolean flags = random.nextInt(4) == 0;
        List<Line> lines = new ArrayList<>();
        for (int state = 0; state < states; state++) {
            for (int action = random.nextInt(3); action >= 0; action--) {
                boolean byOutcome = random.nextInt(4) == 0;
                String reward = rewards[random.nextInt(rewards.length)];
                for (String probability : splits[random.nextInt(splits.length)]) {
                    lines.add(new Line(
                            "s" + state,
                            "a" + action,
                            "s" + (random.nextInt(6) == 0 ? state : random.nextInt(reachable)),
                            new BigDecimal(probability),
                            new BigDecimal(byOutcome ? rewards[random.nextInt(rewards.length)] : reward),
                            flags && random.nextInt(6) == 0));
                }
            }
        }
        return new Table(lines);
    }

    public List<String> states() {
        Set<String> states = new LinkedHashSet<>();
        lines.forEach(line -> states.add(line.state));
        lines.forEach(line -> states.add(line.next));
        return List.copyOf(states);
    }

    public List<String> actions(String state) {
        return lines.stream()
                .filter(line -> line.state.equals(state))
                .map(Line::action)
                .distinct()
                .toList();
    }

    public List<Line> outcomes(String state, String action) {
        return lines.stream()
                .filter(line -> line.state.equals(state) && line.action.equals(action) && line.probability.signum() > 0)
                .toList();
    }

    public Mdp<String, String> mdp() {
        MdpBuilder<String, String> builder = Mdp.builder();
        for (Line line : lines) {
            double total = outcomes(line.state, line.action).stream()
                    .map(Line::probability)
                    .reduce(BigDecimal.ZERO, BigDecimal::add)
                    .doubleValue();
            double probability = line.probability.doubleValue() / total;
            if (line.terminal) {
                builder.addTerminal(line.state, line.action, line.next, probability, line.reward.doubleValue());
            } else {
                builder.add(line.state, line.action, line.next, probability, line.reward.doubleValue());
            }
        }
        states().stream().filter(state -> actions(state).isEmpty()).forEach(builder::terminal);
        return builder.build();
    }

    @Override
    public String toString() {
        StringBuilder text = new StringBuilder();
        lines.forEach(line -> text.append(String.format(
                "%n%s,%s,%s,%s,%s,%s",
                line.state, line.action, line.next, line.probability, line.reward, line.terminal)));
        return text.toString();
    }
}
