package dev.howard.language.explore;

import dev.howard.language.explore.Recording.Chunk;
import dev.howard.language.program.Program;
import dev.howard.method.Status;
import dev.howard.model.ModelException;
import dev.howard.solve.Stopped;
import dev.howard.sparse.WorkerPool;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Finds the states breadth first. The threads expand stretches of the frontier and look their next states up. One thread then numbers
 * the new ones in order, so the numbers do not depend on the threads.
 */
final class Search {
    /** So many states are interpreted, since a smaller model does not repay compiling. */
    private static final int STATES_BEFORE_COMPILING = 256;

    private static final int LEAST_STATES_OF_PART = 64;

    /** About so many outcomes of a part stay in a core's cache. */
    private static final int OUTCOMES_OF_PART = 1 << 13;

    private static final int PARTS_OF_THREAD = 4;

    final PackedStates states;
    final ActionNames names;
    final List<Chunk> chunks = new ArrayList<>();

    /** The initial states have the numbers below this. */
    final int initial;

    private final Machine machine;
    private final List<Successors> workers = new ArrayList<>();

    /** The states below this have been expanded. */
    private int done;

    private long outcomes;

    Search(Machine machine) {
        this.machine = machine;
        states = new PackedStates(machine.packing.width, machine.plan.maxStates());
        names = new ActionNames(machine);
        InitialStates.addTo(states, machine.plan.program(), machine.packing);
        initial = states.size;
        workers.add(new Successors(machine));
        try (WorkerPool pool = WorkerPool.onAllCores()) {
            while (done < states.size) {
                advance(pool);
            }
        }
        seal(1, WorkerPool.SERIAL);
    }

    boolean hasScaled() {
        return workers.stream().anyMatch(worker -> worker.weights.hasScaled);
    }

    private void advance(WorkerPool pool) {
        if (Thread.currentThread().isInterrupted()) {
            throw new Stopped(Status.INTERRUPTED);
        }
        boolean isLarge = states.size >= STATES_BEFORE_COMPILING;
        if (isLarge) {
            machine.code.compile();
        }
        int waiting = states.size - done;
        int each = done == 0 ? 1 : Math.clamp(OUTCOMES_OF_PART * (done + 1L) / (outcomes + done), 1, OUTCOMES_OF_PART);
        int parts = pool.threads == 1 || !isLarge
                ? 1
                : Math.clamp(waiting / Math.min(each, LEAST_STATES_OF_PART), 1, PARTS_OF_THREAD * pool.threads);
        int batch = Math.min(waiting, parts * each);
        while (workers.size() < parts) {
            workers.add(new Successors(machine));
        }
        outcomes -= workers.getFirst().out.outcomes;
        expand(batch, parts, pool);
        for (int part = 0; part < parts; part++) {
            workers.get(part).out.number(states, names);
            outcomes += workers.get(part).out.outcomes;
        }
        done += batch;
        if (parts > 1 || workers.getFirst().out.outcomes >= OUTCOMES_OF_PART) {
            seal(parts, pool);
            machine.plan.progress().accept(states.size);
        }
    }

    /** Of several faults, it throws that of the first state. */
    private void expand(int batch, int parts, WorkerPool pool) {
        @Nullable ModelException[] faults = new ModelException[parts];
        pool.inParts(batch, parts, (part, from, to) -> {
            try {
                workers.get(part).expand(states, done + from, done + to, initial);
            } catch (ModelException e) {
                faults[part] = e;
            }
        });
        for (ModelException fault : faults) {
            if (fault != null) {
                throw fault;
            }
        }
    }

    private void seal(int parts, WorkerPool pool) {
        Chunk[] sealed = new Chunk[parts];
        pool.run(parts, part -> {
            sealed[part] = workers.get(part).out.seal(machine.kind == Program.Kind.CTMC);
            workers.get(part).out.clear();
        });
        for (Chunk chunk : sealed) {
            if (chunk.state().length > 0) {
                chunks.add(chunk);
            }
        }
    }
}
