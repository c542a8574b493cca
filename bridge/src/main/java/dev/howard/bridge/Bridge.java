package dev.howard.bridge;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import dev.howard.io.text.Decimals;
import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;

/** The one C function through which Python reaches Java. Its numbers are also in {@code python/howard/_jvm.py}. */
public final class Bridge {
    static final int START = 0;
    static final int WAIT = 1;
    static final int TAKE = 2;
    private static final int CANCEL = 3;

    /** In place of a reply's length: there is none yet. */
    static final long RUNNING = -1;

    private static final long OUT_OF_MEMORY = -2;
    private static final long BROKEN = -3;

    private Bridge() {}

    /** The address of {@code int64 step(int64 kind, int64 job, int64 address, int64 length)}. Python asks through JNI. */
    public static long entryPoint() throws ReflectiveOperationException {
        Decimals.prepare();
        FunctionDescriptor type = FunctionDescriptor.of(JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_LONG);
        MethodHandle step = MethodHandles.lookup().findStatic(Bridge.class, "step", type.toMethodType());
        return Linker.nativeLinker().upcallStub(step, type, Arena.global()).address();
    }

    /**
     * Starts a job from a request in memory, waits a moment for it, copies its reply to memory, cancels it, or else ends all jobs. No step
     * takes long, so that Python can see to Ctrl-C between them. Whatever this threw would end the process.
     *
     * @return the length of the reply, or a negative number
     */
    static long step(long kind, long job, long address, long length) {
        try {
            MemorySegment memory = MemorySegment.ofAddress(address).reinterpret(length);
            return switch ((int) kind) {
                case START -> Job.start(job, memory.toArray(JAVA_BYTE));
                case WAIT -> Job.await(job);
                case TAKE -> Job.take(job, memory);
                case CANCEL -> Job.cancel(job);
                default -> Job.endAll();
            };
        } catch (OutOfMemoryError e) {
            return OUT_OF_MEMORY;
        } catch (Throwable e) {
            return BROKEN;
        }
    }
}
