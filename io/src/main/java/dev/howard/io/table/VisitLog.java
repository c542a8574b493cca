package dev.howard.io.table;

import dev.howard.io.base.Numerals;
import dev.howard.io.base.TextIndex;
import dev.howard.model.Faults;
import dev.howard.model.ModelException;
import dev.howard.store.IndexedBuilder;
import dev.howard.store.TransitionSink;
import java.io.IOException;
import java.time.DateTimeException;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A log with a row for each visit and no next state. That is the state of the same id's next visit, in the order of time.
 * A row's reward and its mark as terminal belong to the action taken there.
 */
final class VisitLog {
    final TransitionRows rows;

    private final Table table;
    private final int id;
    private final int time;
    private final int truncated;
    private final TextIndex ids = new TextIndex();
    private final List<Visit> visits = new ArrayList<>();

    private record Visit(
            int id, double time, int line, int state, int action, double reward, boolean ends, boolean cut) {}

    VisitLog(Table table, Spelling spelling) {
        this.table = table;
        Header header = table.header;
        id = idColumn(header);
        time = header.find(Column.TIME);
        truncated = header.find(Column.TRUNCATED);
        ColumnRoles roles = ColumnRoles.ofLog(header, id, time, truncated);
        // Any other column might tell whose visit a row is, or hold the next state.
        if (id < 0 && (Math.max(time, roles.terminal()) < 0 || hasOtherTitles(header, roles))) {
            throw new ModelException(
                    "there is no column next_state in " + Numerals.quote(String.join(", ", header.titles()))
                            + "; add one or, if each row is a visit, a column id that says whose visit it is");
        }
        rows = new TransitionRows(table, roles, spelling);
    }

    private static int idColumn(Header header) {
        int[] found = IntStream.concat(Arrays.stream(header.places(Column.ID)), Arrays.stream(header.identifiers()))
                .filter(column -> Arrays.stream(header.parts(Column.STATE)).noneMatch(part -> part == column))
                .filter(column -> column != header.find(Column.ACTION))
                .distinct()
                .toArray();
        if (found.length > 1 && !header.titles().get(found[0]).equalsIgnoreCase("id")) {
            throw new ModelException("the columns '" + header.titles().get(found[0]) + "' and '"
                    + header.titles().get(found[1])
                    + "' could both say whose visit a row is; rename the one that does to id");
        }
        return found.length == 0 ? -1 : found[0];
    }

    private static boolean hasOtherTitles(Header header, ColumnRoles roles) {
        return IntStream.range(0, header.titles().size())
                .anyMatch(k -> !roles.all().get(k) && !header.isUntitled(k));
    }

    /** Passes on the transitions between visits, and returns what a user should know. */
    List<String> read(TransitionSink sink, Faults faults) throws IOException {
        rows.forEachRow(faults, this::readVisit);
        visits.sort(Comparator.comparingInt(Visit::id).thenComparingDouble(Visit::time));
        BitSet left = new BitSet();
        long open = 0;
        DoubleSummaryStatistics gaps = new DoubleSummaryStatistics();
        for (int k = 0; k < visits.size(); k++) {
            Visit visit = visits.get(k);
            Visit next = k + 1 < visits.size() && visits.get(k + 1).id == visit.id ? visits.get(k + 1) : null;
            if (next != null && next.time == visit.time) {
                faults.add(() -> table.unit + " " + next.line + " has the same " + order() + " as " + table.unit + " "
                        + visit.line + "; keep one of them, or give each run an id of its own");
            } else if (visit.action == TransitionRows.NO_ACTION) {
                checkLast(k, next, faults);
            } else if (next != null && (next.action == TransitionRows.NO_ACTION || !(visit.ends || visit.cut))) {
                boolean ends = visit.ends || (next.ends && next.action == TransitionRows.NO_ACTION);
                pass(visit, next.state, ends, sink, faults);
                left.set(visit.state);
                gaps.accept(next.time - visit.time);
            } else if (visit.ends) {
                pass(visit, IndexedBuilder.NOWHERE, /* ends= */ true, sink, faults);
                left.set(visit.state);
            } else {
                open++;
            }
        }
        faults.throwIfAny();
        // A run may also stop, without an action, in a state that other runs go on from.
        rows.terminalStates.andNot(left);
        return notes(open, time >= 0 && gaps.getMax() > 1.25 * gaps.getMin());
    }

    private void readVisit() {
        if (rows.isAllMissing()) {
            return;
        }
        int state = rows.state();
        int action = rows.action();
        if (action == TransitionRows.NO_ACTION) {
            if (rows.hasReward()) {
                throw new Table.BadCell(
                        "a reward belongs to an action, and this visit has none; move it to the visit before");
            }
            rows.terminalStates.set(state);
        }
        if (id >= 0 && table.isAbsent(id)) {
            throw new Table.BadCell("the " + table.title(id) + " is missing; fill it in");
        }
        // The last visit of a run needs no reward.
        int payoff = rows.roles.payoff().column();
        visits.add(new Visit(
                id < 0 ? 0 : table.number(new int[] {id}, ids),
                time < 0 ? visits.size() : time(),
                table.cells.line,
                state,
                action,
                payoff >= 0 && table.isAbsent(payoff) ? Double.NaN : TransitionCounts.requireFinite(rows.reward()),
                table.flag(rows.roles.terminal()),
                table.flag(truncated)));
    }

    /** A number, or the seconds of a date or a time as ISO 8601 writes it. */
    private double time() {
        String text = table.name(new int[] {time}).replace(' ', 'T').replace('/', '-');
        try {
            if (text.indexOf('-') != 4) {
                return text.contains(":")
                        ? (double) LocalTime.parse(text).toNanoOfDay() / 1e9
                        : finite(table.real(time));
            }
            String full = text.length() == 7 ? text + "-01T00:00" : text.length() == 10 ? text + "T00:00" : text;
            OffsetDateTime moment = OffsetDateTime.parse(full.matches(".*T.*[-+Z].*") ? full : full + "Z");
            return (double) moment.toEpochSecond() + moment.getNano() / 1e9;
        } catch (DateTimeException | Table.BadCell e) {
            throw new Table.BadCell("the " + table.title(time) + " " + Numerals.quote(table.cells.get(time))
                    + " cannot be put in order; write a number, or a date like 2024-03-31 or 2024-03-31 14:30");
        }
    }

    private static double finite(double time) {
        if (!Double.isFinite(time)) {
            throw new DateTimeException("not finite");
        }
        return time;
    }

    /** A visit without an action must end its run. */
    private void checkLast(int k, @Nullable Visit next, Faults faults) {
        Visit visit = visits.get(k);
        boolean ended = visit.ends
                || visit.cut
                || (k > 0 && visits.get(k - 1).id == visit.id && (visits.get(k - 1).ends || visits.get(k - 1).cut));
        if (next != null && !ended) {
            faults.add(() -> table.unit + " " + visit.line
                    + ": the action is missing, though another visit follows; fill it in");
        }
    }

    private void pass(Visit visit, int next, boolean ends, TransitionSink sink, Faults faults) {
        if (Double.isNaN(visit.reward)) {
            faults.add(() -> table.unit + " " + visit.line + ": the "
                    + table.title(rows.roles.payoff().column()) + " is missing; fill it in");
        } else {
            sink.add(visit.state, visit.action, next, 1, visit.reward, ends, TransitionSink.EXACT, visit.line);
        }
    }

    private String order() {
        return (id < 0 ? "" : table.title(id) + " and ") + table.title(time);
    }

    private List<String> notes(long open, boolean uneven) {
        List<String> notes = new ArrayList<>();
        notes.add("each row is a visit, and its next state is that of the next row"
                + (id < 0 ? "" : " with the same " + table.title(id))
                + (time < 0 ? ", in the order of the file" : ", in the order of " + table.title(time)));
        if (open > 0) {
            notes.add("visits left out, since their run stops there and they are not marked as terminal: " + open);
        }
        if (uneven) {
            notes.add("the visits are not evenly spaced in " + table.title(time) + ", but each counts as one step");
        }
        return notes;
    }
}
