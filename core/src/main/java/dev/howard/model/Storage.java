package dev.howard.model;

import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Holds the transitions of a model, or the means to make them, and decides when to keep them. */
final class Storage<A> {
    /** Beyond this, the arrays of a whole model might outgrow their {@code int} indices. */
    private static final long LARGEST_WHOLE = 16L << 30;

    /** The bytes that transitions may take. */
    final long memory;

    private final @Nullable Source<A> source;
    private volatile @Nullable Stored<A> stored;
    private volatile boolean tooLarge;

    private Storage(@Nullable Source<A> source, @Nullable Stored<A> stored, long memory, boolean tooLarge) {
        this.source = source;
        this.stored = stored;
        this.memory = memory;
        this.tooLarge = tooLarge;
    }

    static <A> Storage<A> of(Stored<A> stored) {
        return new Storage<>(null, stored, Long.MAX_VALUE, false);
    }

    /** The solver's vectors, and blocks in the making, need the rest of the heap. */
    static <A> Storage<A> of(Source<A> source) {
        return new Storage<>(source, null, Runtime.getRuntime().maxMemory() / 5 * 2, false);
    }

    Storage<A> within(long bytes) {
        return source == null ? this : new Storage<>(source, null, bytes, false);
    }

    <B> Storage<B> renamed(Function<? super A, ? extends B> name) {
        Stored<A> kept = stored;
        return new Storage<>(
                source == null ? null : source.renamed(name),
                kept == null ? null : kept.renamed(name),
                memory,
                tooLarge);
    }

    boolean isStored() {
        return stored != null;
    }

    synchronized boolean storeIfFits() {
        if (stored == null && !tooLarge) {
            // An array that grows is held twice for a moment.
            stored = Objects.requireNonNull(source).whole(Math.min(memory / 5 * 3, LARGEST_WHOLE));
            tooLarge = stored == null;
        }
        return stored != null;
    }

    /** For work that needs all transitions at once, and so may take most of the heap. */
    Stored<A> whole() {
        Stored<A> kept = stored;
        return kept != null ? kept : store();
    }

    Stored.Part<A> part(int from, int to) {
        Stored<A> kept = stored;
        return kept != null
                ? kept.cut(from, to)
                : Objects.requireNonNull(source).part(from, to);
    }

    private synchronized Stored<A> store() {
        try {
            Stored<A> whole =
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
