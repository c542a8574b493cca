package dev.howard.store;

import dev.howard.model.ModelException;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Holds the transitions of a model, or the means to make them, and decides when to keep them. */
public final class PairStorage<A> {
    /** Beyond this, the arrays of a whole model might outgrow their {@code int} indices. */
    private static final long LARGEST_WHOLE = 16L << 30;

    /** The bytes that transitions may take. */
    final long memory;

    private final @Nullable PairSource<A> source;
    private volatile @Nullable PairTable<A> stored;
    private volatile boolean tooLarge;

    private PairStorage(@Nullable PairSource<A> source, @Nullable PairTable<A> stored, long memory, boolean tooLarge) {
        this.source = source;
        this.stored = stored;
        this.memory = memory;
        this.tooLarge = tooLarge;
    }

    static <A> PairStorage<A> of(PairTable<A> stored) {
        return new PairStorage<>(null, stored, Long.MAX_VALUE, false);
    }

    /** The solver's vectors, and blocks in the making, need the rest of the heap. */
    public static <A> PairStorage<A> of(PairSource<A> source) {
        return new PairStorage<>(source, null, Runtime.getRuntime().maxMemory() / 5 * 2, false);
    }

    PairStorage<A> within(long bytes) {
        return source == null ? this : new PairStorage<>(source, null, bytes, false);
    }

    <B> PairStorage<B> renamed(Function<? super A, ? extends B> name) {
        PairTable<A> kept = stored;
        return new PairStorage<>(
                source == null ? null : source.renamed(name),
                kept == null ? null : kept.renamed(name),
                memory,
                tooLarge);
    }

    boolean isStored() {
        return stored != null;
    }

    public synchronized boolean storeIfFits() {
        if (stored == null && !tooLarge) {
            // An array that grows is held twice for a moment.
            stored = Objects.requireNonNull(source).whole(Math.min(memory / 5 * 3, LARGEST_WHOLE));
            tooLarge = stored == null;
        }
        return stored != null;
    }

    /** For work that needs all transitions at once, and so may take most of the heap. */
    PairTable<A> whole() {
        PairTable<A> kept = stored;
        return kept != null ? kept : store();
    }

    PairTable.Part<A> part(int from, int to) {
        PairTable<A> kept = stored;
        return kept != null
                ? kept.cut(from, to)
                : Objects.requireNonNull(source).part(from, to);
    }

    private synchronized PairTable<A> store() {
        try {
            PairTable<A> whole =
                    stored != null ? stored : Objects.requireNonNull(source).whole(Long.MAX_VALUE);
            stored = whole;
            return Objects.requireNonNull(whole);
        } catch (OutOfMemoryError e) {
            throw new ModelException(
                    "this needs the whole model in memory, and a heap of "
                            + (Runtime.getRuntime().maxMemory() >> 20)
                            + " MB is too small for that. Allow a larger one, or do what needs no stored model: solve or"
                            + " evaluate by the default method, with a discount below 1 or a horizon, and no target",
                    e);
        }
    }
}
