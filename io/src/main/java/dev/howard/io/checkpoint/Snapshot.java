package dev.howard.io.checkpoint;

import dev.howard.io.base.Input;
import dev.howard.io.base.Output;
import dev.howard.io.data.Summary;
import dev.howard.model.Mdp;
import dev.howard.model.ModelException;
import dev.howard.model.Objective;
import dev.howard.model.Policy;
import dev.howard.solve.Milestone;
import dev.howard.solve.Solution;
import dev.howard.solve.Solver;
import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.zip.CRC32C;
import java.util.zip.CheckedInputStream;
import java.util.zip.CheckedOutputStream;

/**
 * The file of a checkpoint, big-endian: {@link #MAGIC}; the version; the model's name; its fingerprint; the objective in
 * words; for each state, the place of its action among its own, or -1, and its value; and the CRC-32C of all that. Over a horizon, what comes for the
 * states is the step that was reached, or 0, and then three arrays: the final values, the lower bounds and the upper ones.
 */
final class Snapshot<S, A> {
    private static final byte[] MAGIC = "howard checkpoint\n".getBytes(StandardCharsets.US_ASCII);
    private static final int VERSION = 1;
    private static final int HORIZON_VERSION = 2;

    private final Mdp<S, A> mdp;

    /** The objective in words. */
    private final String goal;

    private final String name;
    private final long fingerprint;
    private final boolean overHorizon;

    Snapshot(Mdp<S, A> mdp, Objective objective, String name) {
        this.mdp = mdp;
        overHorizon = objective.horizon().isPresent();
        goal = Summary.describe(overHorizon ? objective : withShortDiscount(objective));
        this.name = name;
        fingerprint = overHorizon ? Fingerprint.inFull(mdp) : Fingerprint.of(mdp);
    }

    /** Discounts with the same double make the same good start. */
    private static Objective withShortDiscount(Objective objective) {
        return objective.discount() < 1
                ? new Objective(
                                objective.criterion(),
                                objective.discount(),
                                objective.minimize(),
                                objective.horizon(),
                                objective.target(),
                                objective.avoid())
                        .against(objective.nature())
                : objective;
    }

    void write(Path file, Solution<S, A> solution) {
        Output.bytes(file, bytes -> {
            CheckedOutputStream checked = new CheckedOutputStream(bytes, new CRC32C());
            DataOutputStream out = new DataOutputStream(checked);
            out.write(MAGIC);
            out.writeInt(overHorizon ? HORIZON_VERSION : VERSION);
            out.writeUTF(name);
            out.writeLong(fingerprint);
            out.writeUTF(goal);
            if (overHorizon) {
                write(out, solution.milestone());
            }
            for (Solution.Entry<S, A> entry : overHorizon ? List.<Solution.Entry<S, A>>of() : solution.entries()) {
                out.writeInt(
                        entry.action() == null ? -1 : mdp.actions(entry.state()).indexOf(entry.action()));
                out.writeDouble(entry.value());
            }
            out.writeInt((int) checked.getChecksum().getValue());
        });
    }

    private static void write(DataOutputStream out, Optional<Milestone> reached) throws IOException {
        out.writeInt(reached.map(Milestone::step).orElse(0));
        for (double[] numbers : reached.map(at -> List.of(at.finalValues(), at.lower(), at.upper()))
                .orElse(List.of())) {
            for (double number : numbers) {
                out.writeDouble(number);
            }
        }
    }

    private double[] byState(DataInputStream in) throws IOException {
        double[] numbers = new double[mdp.states().size()];
        for (int state = 0; state < numbers.length; state++) {
            numbers[state] = in.readDouble();
        }
        return numbers;
    }

    /** A solver that starts where the file left off. */
    Solver<S, A> resume(Path file, Solver<S, A> solver) {
        return Input.from(file, () -> {
            verify(file);
            try (DataInputStream in = new DataInputStream(new BufferedInputStream(Files.newInputStream(file)))) {
                in.skipNBytes(MAGIC.length);
                int version = in.readInt();
                String model = in.readUTF();
                long content = in.readLong();
                String saved = in.readUTF();
                String otherGoal = "it is the checkpoint of another objective, " + saved;
                require(overHorizon == (version == HORIZON_VERSION), otherGoal);
                require(
                        content == fingerprint || (!overHorizon && content == Fingerprint.withoutStart(mdp)),
                        "it is the checkpoint of another model, or of '" + model + "' as it once was");
                require(saved.equals(goal), otherGoal);
                if (overHorizon) {
                    int step = in.readInt();
                    return step == 0
                            ? solver
                            : solver.resume(new Milestone(step, byState(in), byState(in), byState(in)));
                }
                int[] actions = new int[mdp.states().size()];
                double[] values = new double[actions.length];
                for (int state = 0; state < actions.length; state++) {
                    actions[state] = in.readInt();
                    values[state] = in.readDouble();
                    int count = mdp.actions(mdp.states().get(state)).size();
                    require(count == 0 || (actions[state] >= 0 && actions[state] < count), "the checkpoint is damaged");
                }
                Policy<S, A> policy = Policy.of(state -> mdp.actions(state).get(actions[mdp.indexOf(state)]));
                return solver.startFrom(policy).startValues(state -> values[mdp.indexOf(state)]);
            }
        });
    }

    /** Nothing in the file is believed before its checksum is. */
    private static void verify(Path file) throws IOException {
        try (InputStream raw = new BufferedInputStream(Files.newInputStream(file))) {
            CheckedInputStream checked = new CheckedInputStream(raw, new CRC32C());
            DataInputStream in = new DataInputStream(checked);
            require(Arrays.equals(in.readNBytes(MAGIC.length), MAGIC), "it is not a checkpoint of howard's");
            long body = Files.size(file) - MAGIC.length - 2 * Integer.BYTES;
            require(body > 0, "the checkpoint is damaged");
            int version = in.readInt();
            require(
                    version == VERSION || version == HORIZON_VERSION,
                    "the checkpoint has version " + version + ", and this howard reads 1 and 2");
            in.skipNBytes(body);
            int sum = (int) checked.getChecksum().getValue();
            require(in.readInt() == sum, "the checkpoint is damaged");
        }
    }

    private static void require(boolean condition, String problem) {
        if (!condition) {
            throw new ModelException(problem + ". It is left as it is: delete it, or name another file");
        }
    }
}
