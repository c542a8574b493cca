package dev.howard.verify;

import dev.howard.model.ModelException;
import dev.howard.model.Objective;
import dev.howard.model.Objective.Criterion;
import dev.howard.model.Objective.Direction;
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
import java.util.Optional;
import java.util.OptionalInt;
import java.util.zip.CRC32C;
import java.util.zip.CheckedInputStream;

/** An answer, and the witnesses that are to prove it. Nothing in it is believed. The manual's page on verifying has its format. */
public final class Certificate {
    private static final byte[] MAGIC = "howard certificate\n".getBytes(StandardCharsets.US_ASCII);
    private static final int SOFT_VERSION = 2;
    private static final int MAX_TERMS = 64;

    final Objective objective;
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

/**
     * The bounds on one side, and their witnesses. All are by state, or empty for zeros. {@code values} and {@code
     * potentials} have the same number of terms for each state, whose exact sum is meant.
     */
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    record WitnessedBounds(
            double[] bounds, double[] values, double[] potentials, double[] levels, double[] distances) {}

    private Certificate(DataInputStream in, boolean soft) throws IOException {
        objective = new Objective(
                Criterion.valueOf(in.readUTF()),
                new BigDecimal(in.readUTF()),
                in.readBoolean() ? Direction.MINIMIZE : Direction.MAXIMIZE,
                in.readBoolean() ? OptionalInt.of(in.readInt()) : OptionalInt.empty(),
                in.readBoolean() ? Optional.of(in.readUTF()) : Optional.empty(),
                in.readBoolean() ? Optional.of(in.readUTF()) : Optional.empty(),
 soft ? in.readDouble() : 0);
 tolerance = in.readDouble();
        states = in.readInt();
        names = array(in, 1, 1);
        actions = array(in, 1, 1);
        values = array(in, 1, 1);
        finalValues = array(in, objective.horizon().isPresent() ? 1 : 0, 1);
        lower = side(in);
        upper = side(in);
 shares = doubles(in, soft ? in.readInt() : 0);
    }

    /**
     * Reads a certificate.
     *
     * @throws ModelException if it is none, is damaged, or has another version
     */
    public static Certificate read(InputStream bytes) throws IOException {
        CheckedInputStream checked = new CheckedInputStream(new BufferedInputStream(bytes), new CRC32C());
        DataInputStream in = new DataInputStream(checked);
        String problem = "the certificate is damaged or cut short";
        try {
            int version = Arrays.equals(in.readNBytes(MAGIC.length), MAGIC) ? in.readInt() : 0;
if (version < 1 || version > SOFT_VERSION) { problem = "it is no certificate of howard's, or not of version 1 or 2, which this one reads";
            } else {
                Certificate certificate = new Certificate(in, version == SOFT_VERSION);
                if ((int) checked.getChecksum().getValue() == in.readInt() && in.read() < 0) {
                    return certificate;
                }
            }
        } catch (EOFException | UTFDataFormatException | IllegalArgumentException e) {
            // That is the problem named above.
        }
        throw new ModelException(problem + "; make one with: howard solve MODEL --certificate FILE");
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
private static double[] doubles(DataInputStream in, long count) throws IOException {
  byte[] bytes = in.readNBytes(Math.clamp(count * Double.BYTES, 0, Integer.MAX_VALUE - 8));
  if (bytes.length != count * Double.BYTES) {
     throw new EOFException();
  }

double[] numbers = new double[(int) count];
        ByteBuffer.wrap(bytes).asDoubleBuffer().get(numbers);
        return numbers;
    }
}
