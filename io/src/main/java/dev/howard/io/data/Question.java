package dev.howard.io.data;

import dev.howard.solve.Solver;

/** A property that a {@link Model} was made for. The model's objective gives each state a value, and this makes one answer of those. */
public interface Question {
    /** Its name, or else its text. */
    String title();

    /** Gives a solver of the model what the objective cannot say. */
    Solver<String, String> prepare(Solver<String, String> solver);

    /**
     * Adds the {@linkplain Answer#property property's answer}. It solves again, more finely, if that is needed to bring the answer
     * within the tolerance of itself, or to decide a threshold.
     *
     * @param solver what found the solution
     * @param optimal false if the solution has the values of a given policy
     */
    Answer judge(Answer answer, Solver<String, String> solver, boolean optimal);
}
