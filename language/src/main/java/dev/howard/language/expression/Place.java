package dev.howard.language.expression;

import dev.howard.model.ModelException;

/**
 * Where something is written.
 *
 * @param source a file's name, or the option that had the text
 */
public record Place(String source, int line, int column) {
    /** Of what the user did not write. */
    public static final Place NONE = new Place("", 0, 0);

    public ModelException fault(String problem) {
        return new ModelException(
                line == 0 ? problem : source + ": line " + line + ", column " + column + ": " + problem);
    }

    public void require(boolean condition, String problem) {
        if (!condition) {
            throw fault(problem);
        }
    }

    /** The refusal of a feature, such as "nested formulas". */
    public ModelException unsupported(String feature) {
        return fault("howard does not support " + feature);
    }
}
