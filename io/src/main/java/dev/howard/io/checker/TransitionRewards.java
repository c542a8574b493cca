package dev.howard.io.checker;

import dev.howard.io.base.Input;
import dev.howard.io.base.Lines;
import dev.howard.model.ModelException;
import java.io.Closeable;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * The rewards of transitions, read in step with the transitions themselves. A choice may lead to one state by several
 * lines, as a chain does by several actions, and their rewards are then matched by action or in order.
 */
final class TransitionRewards implements Closeable {
    private static final long END = Long.MAX_VALUE;

    private final Path path;
    private final Lines lines;
    private final int states;
    private final boolean chain;

    /** How many lines the file says it has; -1 if it does not. */
    private int claimed = -1;

    private int found;

    /** The state and the choice of the line that is waiting. */
    private long waiting;

    /** The lines of the current choice, by next state and then in their order. */
    private final List<Line> current = new ArrayList<>();

    /** Where the next transition's lines are, if both files list the next states alike. */
    private int guess;

    private static final class Line {
        final int next;
        final double reward;
        final String action;
        final int number;

        /** In the first line of a next state: how many lines it has, and how many transitions have asked for them. */
        int listed;

        int asked;

        Line(int next, double reward, String action, int number) {
            this.next = next;
            this.reward = reward;
            this.action = action;
            this.number = number;
        }
    }

    /** Storm's files are not {@code counted}: they have no line of counts. */
    TransitionRewards(Path path, Charset encoding, int states, boolean chain, boolean counted) throws IOException {
        this.path = path;
        this.states = states;
        this.chain = chain;
        lines = new Lines(path, encoding);
        waiting = Input.from(path, () -> {
            if (!counted) {
                return CompanionFiles.skipHint(lines) ? key() : END;
            }
            lines.next("#");
            CheckerModelBuilder.requireCount("states", lines.index("number of states", Integer.MAX_VALUE), states);
            while (lines.peek() != 0) {
                claimed = lines.index("count", Integer.MAX_VALUE);
            }
            return advance();
        });
    }

    private long advance() throws IOException {
        return lines.next("#") ? key() : END;
    }

    private long key() {
        return (long) lines.index("state", states) << 32 | (chain ? 0 : lines.index("choice", Integer.MAX_VALUE));
    }

    /** Leaves a choice, and reads the rewards of the next. */
    void moveTo(int state, int index) {
        long key = (long) state << 32 | index;
        if (!current.isEmpty() || waiting <= key) {
            Input.from(path, () -> {
                checkMatched();
                readChoice(key);
                return key;
            });
        }
    }

    private void readChoice(long key) throws IOException {
        lines.require(waiting >= key, "the model has no such choice, or the lines do not ascend");
        current.clear();
        for (; waiting == key; waiting = advance()) {
            current.add(new Line(
                    lines.index("next state", states), lines.real(), chain ? lines.rest() : "", lines.number()));
        }
        found += current.size();
        current.sort((one, other) -> Integer.compare(one.next, other.next));
        for (int k = 0, first = 0; k < current.size(); k++) {
            first = current.get(k).next == current.get(first).next ? first : k;
            current.get(first).listed++;
        }
        guess = 0;
    }

    /** The reward of the choice's next transition. Only a chain's has an action. */
    double of(int next, String action) {
        int place = guess < current.size() && current.get(guess).next == next ? guess : firstFrom(next);
        if (place == current.size() || current.get(place).next != next) {
            return 0;
        }
        Line first = current.get(place);
        guess = place + first.listed;
        int before = first.asked++;
        if (!first.action.isEmpty() && !action.isEmpty()) {
            return linesAt(place)
                    .filter(line -> line.action.equals(action))
                    .mapToDouble(line -> line.reward)
                    .findFirst()
                    .orElse(0);
        }
        return current.get(before < first.listed ? place + before : place).reward;
    }

    /** The place of the first line whose next state is not below this one. */
    private int firstFrom(int next) {
        int low = 0;
        for (int high = current.size(); low < high; ) {
            int middle = (low + high) >>> 1;
            if (current.get(middle).next < next) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }

    private Stream<Line> linesAt(int place) {
        return current.subList(place, place + current.get(place).listed).stream();
    }

    private void checkMatched() {
        for (int place = 0; place < current.size(); place += current.get(place).listed) {
            Line first = current.get(place);
            if (first.asked == 0) {
                throw new ModelException("line " + first.number + ": the model has no such transition");
            }
            if (first.asked != first.listed
                    && (first.action.isEmpty() || first.asked == 1)
                    && (chain || linesAt(place).anyMatch(line -> line.reward != first.reward))) {
                throw new ModelException("line " + first.number + ": " + first.asked
                        + " transitions lead from this state to " + first.next + ", but they have " + first.listed
                        + " rewards, and the file does not say whose; export the model as UMB");
            }
        }
    }

    void finish() {
        moveTo(Integer.MAX_VALUE, 0);
        if (claimed >= 0) {
            Input.from(path, () -> {
                CheckerModelBuilder.requireCount("entries for the model's choices", claimed, found);
                return found;
            });
        }
    }

    @Override
    public void close() throws IOException {
        lines.close();
    }
}
