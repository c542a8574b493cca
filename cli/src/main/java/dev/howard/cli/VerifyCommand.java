package dev.howard.cli;

import dev.howard.io.Certificates;
import dev.howard.io.data.Model;
import dev.howard.io.data.Summary;
import dev.howard.model.Mdp;
import dev.howard.model.ModelException;
import dev.howard.model.Objective;
import dev.howard.model.Objective.Criterion;
import dev.howard.solve.Deadline;
import dev.howard.verify.Certificate;
import dev.howard.verify.Verdict;
import dev.howard.verify.Verifier;
import java.io.IOException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

final class VerifyCommand implements Subcommand {
    private final Console console;
    private final ModelOptions source = new ModelOptions();
    private String file = "";
    private @Nullable Double confidence;

    VerifyCommand(Console console) {
        this.console = console;
    }

    @Override
    public void declare(Options options) {
        options.describe(
                "Check the proof of an answer against its model. Exits with 0 if it is proven, 2 if refuted, and 3 if it cannot tell.",
                "howard solve pumps.csv --discount 0.95 --certificate pumps.cert",
                "howard verify pumps.csv pumps.cert");
        source.declare(options);
        options.value("--confidence C", Double.class, "As it was given to solve.", given -> confidence = given);
        options.argument("FILE", true, "What solve --certificate saved.", given -> file = given);
    }

    @Override
    public int run() throws IOException {
        Certificate certificate = Certificates.read(Path.of(file), Certificate::read);
        Objective objective = certificate.objective();
        certificate.limits().forEach(limit -> source.named.add(limit.name()));
        Model read = load(objective);
        Mdp<String, String> mdp = (confidence == null ? read : read.within(confidence, objective, Deadline.NONE)).mdp();
        Verdict verdict = Verifier.verify(mdp, certificate);
        if (verdict.result() == Verdict.Result.PROVEN) {
            console.print("proven, for the " + Summary.describe(objective, mdp.form()) + ": " + verdict.reason());
            return 0;
        }
        boolean refuted = verdict.result() == Verdict.Result.REFUTED;
        console.tell("howard: " + (refuted ? "refuted: " : "cannot tell: ") + verdict.reason()
                + (refuted ? ". Give the model and the reading options that were solved, or solve again" : ""));
        return refuted ? Howard.BAD_INPUT : Howard.STOPPED_EARLY;
    }

    /** Reads the model as a solve for the objective would. */
    private Model load(Objective objective) {

        if (source.minimize != null && source.minimize != objective.minimize()) {
            throw new ModelException("the certificate is for the " + Summary.describe(objective) + "; leave out "
                    + (source.minimize ? "--minimize" : "--no-minimize"));
        }
        if (objective.criterion() != Criterion.REACH && objective.minimize()) {
            source.minimize = true;
        }

        return new Progress(console)
                .during(
                        "loading",
                        () -> source.load(console, objective.criterion(), objective.target(), objective.avoid()));
    }
}
