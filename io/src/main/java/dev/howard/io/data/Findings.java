package dev.howard.io.data;

import dev.howard.io.text.Wording;
import dev.howard.method.Status;
import dev.howard.solve.Estimate;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * What an analysis found, ready to be written.
 *
 * @param facts for people, by name and in order: text or numbers
 * @param fields the same for programs, as JSON has them
 * @param notes all that was assumed, changed or left out
 * @param status how the work ended
 * @param tables by name, in order
 * @param rows what a format that holds a single table gets
 */
public record Findings(
        Map<String, ?> facts,
        Map<String, ?> fields,
        List<String> notes,
        Status status,
        Map<String, Sheet> tables,
        Sheet rows) {

    /** What every answer says, then some figures, and then the tables. A figure is a number, an estimate or a status. */
    public static Findings of(Answer given, Map<String, ?> figures, Map<String, Sheet> tables, Sheet rows) {
        Answer answer = given.withDoubt();
        Map<String, Object> facts = new LinkedHashMap<>(Summary.of(answer));
        Map<String, Object> fields = Fields.of(answer);
        fields.put(
                "objective",
                Summary.describe(
                        answer.solution().objective(), answer.solution().mdp().form()));
        fields.put("bound", Summary.bound(answer.solution()));
        figures.forEach(
                (name, figure) -> facts.put(name, figure instanceof Status status ? Summary.describe(status) : figure));
        figures.forEach((name, figure) -> {
            if (figure instanceof Estimate estimate) {
                Fields.putFlat(fields, Wording.key(name), estimate);
            } else {
                fields.put(Wording.key(name), figure instanceof Status status ? Wording.name(status) : figure);
            }
        });
        return new Findings(facts, fields, answer.notes(), answer.status(), tables, rows);
    }
}
