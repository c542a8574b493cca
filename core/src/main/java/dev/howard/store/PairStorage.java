package dev.howard.store;

import dev.howard.model.ModelException;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.LongFunction;
import org.jspecify.annotations.Nullable;

/** Holds the transitions of a model, or the means to make them, and decides when to keep them. */
public final class PairStorage<A> {
    /** Beyond this, the arrays of a whole model might outgrow their {@code int} indices. */
    private static final long MAX_STORED_BYTES = 16L << 30;

    /** The bytes that transitions may take. */
    public final long memory;

    /** Makes the pairs of a block, on any number of threads. Null unless the model is in code. */
    private final @Nullable BiFunction<Integer, Integer, PairTable<A>> makePart;

    /** Makes all pairs, or gives null if they would take more than so many bytes. */
    private final LongFunction<@Nullable PairTable<A>> makeWhole;

    private volatile @Nullable PairTable<A> stored;
    private volatile boolean tooLarge;

    private PairStorage(
            @Nullable BiFunction<Integer, Integer, PairTable<A>> makePart,
            LongFunction<@Nullable PairTable<A>> makeWhole,
            long memory) {
        this.makePart = makePart;
        this.makeWhole = makeWhole;
        this.memory = memory;
    }

    /** For a model in code. The solver's vectors, and blocks in the making, need the rest of the heap. */
    public PairStorage(PairGenerator<?, A> generator) {
        this(generator::part, generator::whole, Runtime.getRuntime().maxMemory() / 5 * 2);
    }

    public PairStorage(PairTable<A> table) {
        this(null, bytes -> table, Long.MAX_VALUE);
        stored = table;
    }

    public PairStorage<A> within(long bytes) {
        return makePart == null ? this : new PairStorage<>(makePart, makeWhole, bytes);
    }

    /** The same with a change to each table: now to the one that is stored, and to others when they are made. */
    public <B> PairStorage<B> map(Function<PairTable<A>, PairTable<B>> change) {
        if (makePart == null) {
            return new PairStorage<>(change.apply(whole()));
        }
        // A lambda that read the field would keep this storage, and so its table, in memory.
        LongFunction<@Nullable PairTable<A>> make = makeWhole;
        PairStorage<B> changed = new PairStorage<>(
                makePart.andThen(change),
                bytes -> Optional.ofNullable(make.apply(bytes)).map(change).orElse(null),
                memory);
        changed.stored = Optional.ofNullable(stored).map(change).orElse(null);
        changed.tooLarge = tooLarge;
        return changed;
    }

    public boolean isStored() {
        return stored != null;
    }

    public synchronized boolean storeIfFits() {
        if (stored == null && !tooLarge) {
            // An array that grows is held twice for a moment.
            stored = makeWhole.apply(Math.min(memory / 5 * 3, MAX_STORED_BYTES));
            tooLarge = stored == null;
        }
        return stored != null;
    }

    /** For work that needs all transitions at once, and so may take most of the heap. */
    public PairTable<A> whole() {
        PairTable<A> kept = stored;
        return kept != null ? kept : store();
    }

    PairTable<A> part(int from, int to) {
        return makePart == null || isStored() ? whole().cut(from, to) : makePart.apply(from, to);
    }

    private synchronized PairTable<A> store() {
        try {
            stored = stored != null ? stored : makeWhole.apply(Long.MAX_VALUE);
            return Objects.requireNonNull(stored);
        } catch (OutOfMemoryError e) {
            throw new ModelException(
                    "this needs the whole model in memory, and a heap of "
                            + (Runtime.getRuntime().maxMemory() >> 20)
                            + " MB is too small for that. Allow a larger one, or do what needs no stored model: solve or"
                            + " evaluate by the default method, under any criterion but reach",
                    e);
        }
    }
}
