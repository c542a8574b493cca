package dev.howard.bridge;

import static java.lang.foreign.ValueLayout.JAVA_DOUBLE;
import static java.lang.foreign.ValueLayout.JAVA_INT;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.stream.IntStream;

/** Makes the usual requests once, so that the wheel can hold the classes that they load, ready to be mapped. */
public final class Rehearsal {
    private static final int RING_STATES = 40_000;

    private static long jobs;

    private Rehearsal() {}

    /** Fails if a request does. */
    public static void main(String[] arguments) throws ReflectiveOperationException {
        Bridge.entryPoint();
        String halves = lent(Arena.global().allocateFrom(JAVA_DOUBLE, 0.5, 0.5, 0.5, 0.5), "<f8");
        String counting = lent(Arena.global().allocateFrom(JAVA_INT, 0, 1, 2), "<i4");
        String ones = lent(Arena.global().allocateFrom(JAVA_DOUBLE, 1, 1), "<f8");
        ask("'op':'from_arrays','quick':true,'arrays':{'Q':%s[2,1,2]},'R':%s[2,1]}}".formatted(halves, ones));
        ask(("'op':'from_arrays','columns':2,'arrays':{'s_indices':%1$s[2]},'a_indices':%1$s[2]},'R':%2$s[2]},"
                        + "'indptr':%1$s[3]},'indices':%1$s[2]},'data':%2$s[2]}}")
                .formatted(counting, ones));
        ask("'op':'with_rewards','model':%d,'rewards':%s[2]}".formatted(jobs, ones));
        solveRing();
        for (String example : List.of("three-state", "gridworld", "jacks-car-rental", "inventory")) {
            long model = ask("'op':'read','path':'example:" + example + "'");
            long solution = ask("'op':'solve','quick':true,'discount':0.95,'model':" + model);
            for (String query : List.of("summary", "q", "long_run", "chain")) {
                ask("'op':'" + query + "','solution':" + solution);
            }
        }
    }

    /** A model that is large enough to be built and solved on several threads. Each state may move on, or back. */
    private static void solveRing() {
        int pairs = 2 * RING_STATES;
        String state = lent(IntStream.range(0, pairs).map(pair -> pair / 2));
        String action = lent(IntStream.range(0, pairs).map(pair -> pair % 2));
        String next =
                lent(IntStream.range(0, pairs).map(pair -> Math.floorMod(pair / 2 + 1 - 2 * (pair % 2), RING_STATES)));
        String reward = lent(IntStream.range(0, pairs).map(pair -> pair == 0 ? 1 : 0));
        String ones = lent(IntStream.range(0, pairs).map(_ -> 1));
        String starts = lent(IntStream.rangeClosed(0, pairs));
        long model = ask(
                "'op':'from_arrays','arrays':{'s_indices':%s,'a_indices':%s,'R':%s,'indptr':%s,'indices':%s,'data':%s}"
                        .formatted(state, action, reward, starts, next, ones));
        ask("'op':'solve','discount':0.999,'model':" + model);
    }

    private static String lent(IntStream numbers) {
        int[] array = numbers.toArray();
        return lent(Arena.global().allocateFrom(JAVA_INT, array), "<i4") + "[" + array.length + "]}";
    }

    /** An array, up to its shape. */
    private static String lent(MemorySegment memory, String type) {
        return "{'address':" + memory.address() + ",'type':'" + type + "','shape':";
    }

    private static long ask(String members) {
        long job = ++jobs;
        MemorySegment request = Arena.global().allocateFrom(("{" + members + "}").replace('\'', '"'));
        long length = Bridge.step(Bridge.START, job, request.address(), request.byteSize() - 1);
        while (length == Bridge.RUNNING) {
            length = Bridge.step(Bridge.WAIT, job, 0, 0);
        }
        MemorySegment reply = Arena.global().allocate(length);
        Bridge.step(Bridge.TAKE, job, reply.address(), length);
        String text = StandardCharsets.ISO_8859_1.decode(reply.asByteBuffer()).toString();
        if (text.startsWith("{\"error\"")) {
            throw new IllegalStateException(text);
        }
        return job;
    }
}
