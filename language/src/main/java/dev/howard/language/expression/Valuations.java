package dev.howard.language.expression;

import dev.howard.sparse.WorkerPool;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.IntFunction;

/** The slots of numbered states, for working expressions out in all of them. */
public interface Valuations {
    /** With fewer states, expressions are interpreted. */
    int LEAST_TO_COMPILE = 5000;

    int count();

    /** Gives the slots of one state after another, for one thread. They are good until the next call. */
    IntFunction<double[]> reader();

    /** For each condition, the states in which it holds. */
    default List<BitSet> where(List<Expr> conditions) {
        long[][] bits = new long[conditions.size()][Math.ceilDiv(count(), Long.SIZE)];
        forEach(conditions, (state, values) -> {
            for (int k = 0; k < bits.length; k++) {
                bits[k][state / Long.SIZE] |= (long) values[k] << state;
            }
        });
        return Arrays.stream(bits).map(BitSet::valueOf).toList();
    }

    /** By state, the value of an expression. */
    default double[] values(Expr expr) {
        double[] all = new double[count()];
        forEach(List.of(expr), (state, values) -> all[state] = values[0]);
        return all;
    }

    /** Takes the values of some expressions in a state. */
    @FunctionalInterface
    interface Sink {
        void accept(int state, double[] values);
    }

    /** Each 64 states in a row go to one thread. */
    private void forEach(List<Expr> expressions, Sink sink) {

        List<Statement> statements = new ArrayList<>();
        for (Expr expr : expressions) {

            statements.add(new Statement(Statement.Kind.STORE, expr, statements.size()));
        }
        Routines code = new Routines();
        int[] routines = code.add(statements);

        int count = count();
        if (count >= LEAST_TO_COMPILE) {
            code.compile();
        }
        try (WorkerPool pool = WorkerPool.onAllCores()) {
            pool.forEach(Math.ceilDiv(count, Long.SIZE), count, (from, to) -> {
                IntFunction<double[]> reader = reader();
                double[] values = new double[expressions.size()];
                for (int state = from * Long.SIZE; state < Math.min(count, (long) to * Long.SIZE); state++) {
                    double[] slots = reader.apply(state);
                    for (int routine : routines) {
                        code.run(routine, slots, values, 0);
                    }
                    sink.accept(state, values);
                }
            });
        }
    }
}
