package dev.howard.spark;

import dev.howard.io.base.RoundedSums;
import dev.howard.io.base.TextIndex;
import dev.howard.io.table.Excerpt;
import dev.howard.io.table.Heading;
import dev.howard.io.table.Spelling;
import dev.howard.model.Exits;
import dev.howard.model.Faults;
import dev.howard.model.ModelException;
import dev.howard.spark.Excerpts.Chunk;
import dev.howard.spark.Shuffle.Message;
import dev.howard.sparse.Vectors;
import dev.howard.sparse.Window;
import dev.howard.store.IndexedBuilder;
import dev.howard.store.IndexedMdp;
import dev.howard.store.MdpBlock;
import dev.howard.store.TransitionBuffer;
import java.io.IOException;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.TaskContext;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.storage.StorageLevel;
import org.apache.spark.util.CollectionAccumulator;

/**
 * A table of transitions. One job counts its rows and samples their states. Then each row goes to the partition that owns
 * its state, and each name to the partition that owns it, where the one builder checks them.
 */
final class TableSource implements ModelSource {
    /** So many rows of each partition of the table stand for it. */
    private static final int SAMPLED_ROWS = 500;

    private final Excerpts table;
    private final ReadRules rules;
    private final List<PartitionSample> surveys;

    private final Spelling spelling;

    /** A part that is made again reports again. */
    private final CollectionAccumulator<PartitionSums> accounts;

    private record ReadRules(Heading heading, Exits exits, boolean costs, boolean normalize) implements Serializable {}

    private record PartitionSums(int part, RoundedSums sums) implements Serializable {}

    /** The rows of a partition of the table, the states of some, and how they are spelt. */
    private record PartitionSample(long rows, List<String> sample, Spelling spelling) implements Serializable {}

    /** States by name. */
    private record NamedStates(List<String> names) implements ModelPartition.StateRequest {
        @Override
        public int[] placesIn(ModelPartition owner) {
            return names.stream()
                    .mapToInt(name -> Collections.binarySearch(owner.names, name, NameRanges::compare))
                    .toArray();
        }
    }

    TableSource(Excerpts table, Exits exits, boolean costs, boolean normalize) {
        this.table = table;
        rules = new ReadRules(table.heading(), exits, costs, normalize);
        Spelling assumed = Spelling.assumed(exits);
        surveys = Jobs.collect(table.chunks()
                .mapPartitions(chunks ->
                        List.of(new JavaSerialized<>(survey(chunks, assumed))).iterator()));
        spelling = surveys.stream().map(PartitionSample::spelling).reduce(assumed, Spelling::with);
        accounts = table.chunks().context().collectionAccumulator();
    }

    /** A bad cell is left for the next job, which knows its line. */
    private static PartitionSample survey(Iterator<Chunk> chunks, Spelling assumed) throws IOException {
        Spelling spelling = assumed;
        List<String> sample = new ArrayList<>();
        Random random = new Random(TaskContext.getPartitionId());
        long rows = 0;
        long[] seen = {0};
        while (chunks.hasNext()) {
            Chunk chunk = chunks.next();
            for (boolean again = true; again; ) {
                Excerpt excerpt = chunk.excerpt(spelling, TaskContext.getPartitionId() == 0 ? rows : Integer.MAX_VALUE);
                again = false;
                try {
                    excerpt.read((state, action, next, probability, reward, ends, places, line) -> {
                        long place = random.nextLong(++seen[0]);
                        if (sample.size() < SAMPLED_ROWS) {
                            sample.add(excerpt.states().get(state));
                        } else if (place < SAMPLED_ROWS) {
                            sample.set((int) place, excerpt.states().get(state));
                        }
                    });
                } catch (Spelling.Changed changed) {
                    spelling = changed.spelling;
                    again = true;
                } catch (ModelException later) {
                    sample.clear();
                }
            }
            rows += chunk.rows();
        }
        return new PartitionSample(rows, sample, spelling);
    }

    /** With what the rows take while their partition is built. */
    @Override
    public double bytes() {
        return 24.0 * (double) surveys.stream().mapToLong(PartitionSample::rows).sum();
    }

    /** A part that does not fit in memory goes to disk. */
    @Override
    public Partitioning partition(int partitions, Preparation preparation) {
        Map<String, Double> weights = new HashMap<>();
        long[] before = new long[surveys.size() + 1];
        for (int k = 0; k < surveys.size(); k++) {
            PartitionSample survey = surveys.get(k);
            before[k + 1] = before[k] + survey.rows;
            survey.sample.forEach(
                    name -> weights.merge(name, (double) survey.rows / survey.sample.size(), Double::sum));
        }
        NameRanges ranges = NameRanges.of(weights, partitions);
        Spelling spelt = spelling;
        CollectionAccumulator<PartitionSums> reports = accounts;
        JavaRDD<Message<RowBatch>> messages = table.chunks()
                .mapPartitionsWithIndex((index, chunks) -> new Sorter(chunks, spelt, before[index], ranges), false)
                .flatMap(List::iterator);
        ReadRules shared = rules;
        JavaRDD<JavaSerialized<ModelPartition>> parts = Shuffle.exchange(messages, ranges.count())
                .map(received -> new JavaSerialized<>(
                        build(TaskContext.getPartitionId(), received, ranges, shared, preparation, reports)));
        return new Partitioning(parts, StorageLevel.MEMORY_AND_DISK(), part -> part.names);
    }

    /** Whether a sum below 1 was rounded may show only in another partition. */
    @Override
    public List<String> conclude() {
        Map<Integer, RoundedSums> byPart = new TreeMap<>();
        accounts.value().forEach(account -> byPart.put(account.part, account.sums));
        RoundedSums all = new RoundedSums(rules.normalize);
        byPart.values().forEach(all::merge);
        Faults faults = new Faults();
        all.settle(faults);
        faults.throwIfAny();
        return Stream.of(table.heading().notes(), spelling.notes(), all.notes())
                .flatMap(List::stream)
                .toList();
    }

    /** Addresses the rows of each chunk. */
    private static final class Sorter implements Iterator<List<Message<RowBatch>>> {
        private final Iterator<Chunk> chunks;
        private final Spelling spelling;
        private final NameRanges ranges;
        private long before;

        Sorter(Iterator<Chunk> chunks, Spelling spelling, long before, NameRanges ranges) {
            this.spelling = spelling;
            this.chunks = chunks;
            this.before = before;
            this.ranges = ranges;
        }

        @Override
        public boolean hasNext() {
            return chunks.hasNext();
        }

        @Override
        public List<Message<RowBatch>> next() {
            Chunk chunk = chunks.next();
            long start = before;
            before += chunk.rows();
            try {
                return RowBatch.split(chunk.excerpt(spelling, start), ranges).entrySet().stream()
                        .map(batch -> new Message<>(start, batch.getKey(), batch.getValue()))
                        .toList();
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
    }

    /** The own states come first, in the order of their names, and the border is terminal. */
    private static ModelPartition build(
            int part,
            List<Message<RowBatch>> received,
            NameRanges ranges,
            ReadRules rules,
            Preparation preparation,
            CollectionAccumulator<PartitionSums> accounts) {
        Map<String, Integer> firstLines = new HashMap<>();
        for (Message<RowBatch> message : received) {
            RowBatch batch = message.content();
            batch.own.stream()
                    .forEach(state -> firstLines.putIfAbsent(batch.states.get(state), batch.firstLine[state]));
        }
        List<String> own =
                firstLines.keySet().stream().sorted(NameRanges::compare).toList();
        TextIndex states = new TextIndex();
        TextIndex actions = new TextIndex();
        own.forEach(states::add);
        IndexedBuilder<String, String> builder = new IndexedBuilder<>(states.list(), actions.list(), new Faults());
        builder.costs(rules.costs);
        RoundedSums sums = new RoundedSums(rules.normalize);
        sums.ofPart();
        builder.sums(sums);
        builder.locate(rules.heading.unit(), name -> Objects.requireNonNull(firstLines.get(name)));
        TransitionBuffer rows = new TransitionBuffer();
        while (!received.isEmpty()) {
            received.remove(0).content().feed(states, actions, rows, builder);
        }
        IntStream.range(own.size(), states.size()).forEach(builder::terminal);
        builder.expect(rows.choiceCount(), rows.size());
        rows.replay(builder);
        Set<String> terminal = rules.exits.terminal().stream()
                .map(TextIndex::composed)
                .filter(name -> ranges.owner(name) == part)
                .collect(Collectors.toSet());
        IndexedMdp<String, String> mdp =
                builder.build(new Exits(terminal, rules.exits.permitted(), rules.exits.infer()));
        accounts.add(new PartitionSums(part, sums));
        Window window = new Window(mdp.choices(), 0, own.size(), Vectors.identity(states.size()), mdp.entered());
        return new ModelPartition(
                part,
                preparation.apply(
                        new MdpBlock<>(mdp, window),
                        name -> states.find(name) < 0 ? new BitSet() : mdp.select(states.get(states.find(name)))),
                own,
                state -> ranges.owner(states.get(state)),
                border -> new NamedStates(
                        Arrays.stream(border).mapToObj(states::get).toList()));
    }
}
