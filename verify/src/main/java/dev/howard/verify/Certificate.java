package dev.howard.verify;

import dev.howard.model.Limit;
import dev.howard.model.ModelException;
import dev.howard.model.Objective;
import dev.howard.model.Objective.Criterion;
import dev.howard.model.Objective.Direction;
import dev.howard.model.Objective.Nature;
import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.UTFDataFormatException;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.zip.CRC32C;
import java.util.zip.CheckedInputStream;
import org.jspecify.annotations.Nullable;

/** An answer, and the witnesses that are to prove it. Nothing in it is believed. The manual's page on verifying has its format. */
public final class Certificate {
    private static final byte[] MAGIC = "howard certificate\n".getBytes(StandardCharsets.US_ASCII);
    private static final int SOFT_VERSION = 2;
    private static final int LIMITS_VERSION = 3;
    private static final int INTERVALS_VERSION = 4;
    private static final int MAX_TERMS = 64;
    private static final String REMEDY = "; make one with: howard solve MODEL --certificate FILE";

    final Objective objective;
    /** Whether it is for a model with intervals. */
    final boolean robust;

    final double tolerance;
    final int states;

    // By state: a hash of its name and its action's, the place of that action among its own, and its values.
    final double[] names;
    final double[] actions;
    final double[] values;
    final double[] finalValues;
    final WitnessedBounds lower;
    final WitnessedBounds upper;

    /** With soft choices, the probability of each pair; otherwise empty. */
    final double[] shares;

    /** Null without limits. With them, all else is about the chain of the policy. */
    final @Nullable LimitsProof limits;

    /**
     * The bounds on one side, and their witnesses. All are by state, or empty for zeros. {@code values} and {@code
     * potentials} have the same number of terms for each state, whose exact sum is meant.
     */
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    record WitnessedBounds(
            double[] bounds, double[] values, double[] potentials, double[] levels, double[] distances) {}

    private Certificate(DataInputStream in, int version) throws IOException {
        boolean soft = version == SOFT_VERSION;
        robust = version == INTERVALS_VERSION;
        objective = new Objective(
                Criterion.valueOf(in.readUTF()),
                new BigDecimal(in.readUTF()),
                in.readBoolean() ? Direction.MINIMIZE : Direction.MAXIMIZE,
                in.readBoolean() ? OptionalInt.of(in.readInt()) : OptionalInt.empty(),
                in.readBoolean() ? Optional.of(in.readUTF()) : Optional.empty(),
                in.readBoolean() ? Optional.of(in.readUTF()) : Optional.empty(),
                soft ? in.readDouble() : 0,
                robust ? Nature.valueOf(in.readUTF()) : Nature.WORST);
        tolerance = in.readDouble();
        states = in.readInt();
        names = array(in, 1, 1);
        actions = array(in, 1, 1);
        values = array(in, 1, 1);
        finalValues = array(in, objective.horizon().isPresent() ? 1 : 0, 1);
        lower = side(in);
        upper = side(in);
        shares = doubles(in, soft ? in.readInt() : 0);
        limits = version == LIMITS_VERSION ? new LimitsProof(in) : null;
    }

    /**
     * Reads a certificate.
     *
     * @throws ModelException if it is none, is damaged, or has another version
     */
    public static Certificate read(InputStream bytes) throws IOException {
        InputStream in = new BufferedInputStream(bytes);
        try {
            Certificate certificate = read(in, INTERVALS_VERSION);
            if (in.read() < 0) {
                return certificate;
            }
        } catch (EOFException | UTFDataFormatException | IllegalArgumentException e) {
            if (e instanceof OtherVersion other) {
                throw other;
            }
        }
        throw new ModelException("the certificate is damaged or cut short" + REMEDY);
    }

    /** One that is part of another, and has no parts itself. */
    static Certificate readPart(InputStream bytes) throws IOException {
        return read(bytes, 1);
    }

    private static Certificate read(InputStream bytes, int newest) throws IOException {
        CheckedInputStream checked = new CheckedInputStream(bytes, new CRC32C());
        DataInputStream in = new DataInputStream(checked);
        int version = Arrays.equals(in.readNBytes(MAGIC.length), MAGIC) ? in.readInt() : 0;
        if (version < 1 || version > newest) {
            throw newest == 1 ? new IllegalArgumentException() : new OtherVersion();
        }
        Certificate certificate = new Certificate(in, version);
        if ((int) checked.getChecksum().getValue() != in.readInt()) {
            throw new EOFException();
        }
        return certificate;
    }

    private static final class OtherVersion extends ModelException {
        private static final long serialVersionUID = 1L;

        OtherVersion() {
            super("it is no certificate of howard's, or not of a version from 1 to 4, which this one reads" + REMEDY);
        }
    }

    /** The limits that the answer keeps, if any. */
    public List<Limit> limits() {
        return limits == null ? List.of() : limits.limits();
    }

    /** The objective that the answer is for. */
    public Objective objective() {
        return objective;
    }

    private WitnessedBounds side(DataInputStream in) throws IOException {
        return new WitnessedBounds(
                array(in, 1, 1), array(in, 0, MAX_TERMS), array(in, 0, MAX_TERMS), array(in, 0, 1), array(in, 0, 1));
    }

    /** Reads so many numbers for each state. */
    private double[] array(DataInputStream in, int least, int most) throws IOException {
        int width = in.readInt();
        if (width < least || width > most || states < 1) {
            throw new EOFException();
        }
        return doubles(in, (long) width * states);
    }

    /** Memory is taken as they come, so that a false count costs none. */
    static double[] doubles(DataInputStream in, long count) throws IOException {
        byte[] bytes = in.readNBytes(Math.clamp(count * Double.BYTES, 0, Integer.MAX_VALUE - 8));
        if (bytes.length != count * Double.BYTES) {
            throw new EOFException();
        }

        double[] numbers = new double[(int) count];
        ByteBuffer.wrap(bytes).asDoubleBuffer().get(numbers);
        return numbers;
    }
}
