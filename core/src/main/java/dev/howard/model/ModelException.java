package dev.howard.model;

/** A fault in a model, a policy or an objective. The message says where it is and what to do, in the user's terms. */
public class ModelException extends IllegalArgumentException {
    private static final long serialVersionUID = 1L;

    public ModelException(String message) {
        super(message);
    }

    public ModelException(String message, Throwable cause) {
        super(message, cause);
    }

    /** Throws one with a message unless a condition holds. */
    public static void require(boolean condition, String message) {
        if (!condition) {
            throw new ModelException(message);
        }
    }
}
