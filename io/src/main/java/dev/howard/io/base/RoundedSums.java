package dev.howard.io.base;

import dev.howard.model.Faults;
import dev.howard.store.SumRule;
import dev.howard.store.TransitionSink;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.TreeMap;
import java.util.function.Supplier;

/**
 * Decides which sums of probabilities rounding explains, so that they may be scaled to 1, and keeps account of those that
 * were. A choice's allowance is half a unit of its finest written decimal place for each entry that is not 0.
 *
 * <p>A sum above 1 needs only to be within its allowance. One below 1 may also be a forgotten outcome, so there must be a
 * sign of rounding besides: its entries are simple fractions or have many decimals, or another choice of the file is above
 * 1. That choice may come last, so such doubts wait until the file has ended.
 */
public final class RoundedSums implements SumRule, Serializable {
    private static final long serialVersionUID = 1L;

    /** No rounding to decimals explains a sum that misses 1 by this much. */
    private static final double MAX_ALLOWANCE = 0.02;

    private static final int MAX_DENOMINATOR = 12;

    /** Nobody types so many decimals. */
    private static final int MANY_PLACES = 6;

    private final boolean normalize;
    private double tolerance = TOLERANCE;
    private boolean part;

    // The open choice.
    private final double[] firstEntries = new double[MAX_DENOMINATOR];
    private int entries;
    private int places;

    private long scaled;
    private double furthest = 1;
    private String furthestChoice = "";

    /** The fewest decimal places of any choice that is above 1. */
    private int roundedTo = Integer.MAX_VALUE;

    /** The choices in doubt, by the most decimal places that the file may have been rounded to if that is to explain them. */
    private final TreeMap<Integer, Doubts> doubts = new TreeMap<>();

    private static final class Doubts implements Serializable {
        private static final long serialVersionUID = 1L;

        final ArrayList<String> first = new ArrayList<>();
        long count;
    }

    /** @param normalize whether the user asked for every sum to be scaled */
    public RoundedSums(boolean normalize) {
        this.normalize = normalize;
    }

    /** Lets any sum miss 1 by more than 1e-6, for a format that allows it. */
    public void tolerate(double miss) {
        tolerance = miss;
    }

    /** Says that the builder sees a part of a file. Its caller must {@link #merge} all parts and {@link #settle} them. */
    public void ofPart() {
        part = true;
    }

    @Override
    public void open() {
        entries = places = 0;
    }

    @Override
    public void add(double probability, int writtenPlaces) {
        places = Math.max(places, writtenPlaces);
        if (probability > 0 && entries++ < MAX_DENOMINATOR) {
            firstEntries[entries - 1] = probability;
        }
    }

    @Override
    public void addBinary(int count, int type) {
        places = Math.max(places, type);
        entries += count;
    }

    @Override
    public boolean admits(double total, Supplier<String> choice) {
        double miss = Math.abs(total - 1);
        boolean free = normalize ? Double.isFinite(total) : miss <= Math.max(tolerance, binaryError()) + MARGIN;
        if (!free && !explains(places, miss)) {
            return false;
        }
        if (total > 1) {
            roundedTo = Math.min(roundedTo, places);
        } else if (!free && places < MANY_PLACES && !explains(roundedTo, miss) && !areFractions()) {
            doubt(miss, () -> choice.get() + ": " + problem(total));
        }
        scaled++;
        if (miss > Math.abs(furthest - 1)) {
            furthest = total;
            furthestChoice = choice.get();
        }
        return true;
    }

    /** Each entry was rounded to the type, as was the sum that it was divided by, which was added up in single precision. */
    private double binaryError() {
        return places <= TransitionSink.EXACT
                ? 0
                : (places == TransitionSink.HALF ? 0x1p-10 : 0x1p-23) + entries * 0x1p-24;
    }

    private boolean explains(int decimals, double miss) {
        return miss < MAX_ALLOWANCE - MARGIN && miss <= entries * halfUnit(decimals) + MARGIN;
    }

    private static double halfUnit(int decimals) {
        return Math.pow(10, -decimals) / 2;
    }

    /** Whether the entries are fractions with one small denominator that sum to 1, each rounded to the written places. */
    private boolean areFractions() {
        for (int denominator = entries; denominator <= MAX_DENOMINATOR; denominator++) {
            long numerators = 0;
            boolean near = true;
            for (int k = 0; k < entries; k++) {
                long numerator = Math.round(firstEntries[k] * denominator);
                numerators += numerator;
                near &= Math.abs(firstEntries[k] - (double) numerator / denominator) <= halfUnit(places) + MARGIN;
            }
            if (near && numerators == denominator) {
                return true;
            }
        }
        return false;
    }

    private void doubt(double miss, Supplier<String> message) {
        int decimals = places;
        while (explains(decimals + 1, miss)) {
            decimals++;
        }
        Doubts alike = doubts.computeIfAbsent(decimals, _ -> new Doubts());
        if (alike.count++ < Faults.TOLD) {
            alike.first.add(message.get());
        }
    }

    @Override
    public String problem(double total) {
        return SumRule.super.problem(total)
                + (normalize ? "" : "; or give --normalize, which scales every choice's sum to 1");
    }

    @Override
    public void finish(Faults faults) {
        if (!part) {
            settle(faults);
        }
    }

    /** Adds the account of another part of the same file. */
    public void merge(RoundedSums other) {
        scaled += other.scaled;
        roundedTo = Math.min(roundedTo, other.roundedTo);
        if (Math.abs(other.furthest - 1) > Math.abs(furthest - 1)) {
            furthest = other.furthest;
            furthestChoice = other.furthestChoice;
        }
        other.doubts.forEach((decimals, more) -> {
            Doubts alike = doubts.computeIfAbsent(decimals, _ -> new Doubts());
            alike.count += more.count;
            alike.first.addAll(more.first);
        });
    }

    /** Turns the doubts that the whole file has not removed into faults. */
    public void settle(Faults faults) {
        for (Doubts alike : doubts.headMap(roundedTo).values()) {
            for (int k = 0; k < alike.count; k++) {
                int place = k;
                faults.add(() -> alike.first.get(place));
            }
        }
    }

    @Override
    public List<String> notes() {
        return scaled == 0
                ? List.of()
                : List.of("the probabilities of " + scaled + (scaled == 1 ? " choice" : " choices")
                        + " were scaled to sum to 1; the sum furthest from it was " + SumRule.brief(furthest) + ", at "
                        + furthestChoice);
    }
}
