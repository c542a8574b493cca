package dev.howard.bridge;

import dev.howard.analyze.Structure;
import dev.howard.io.Certificates;
import dev.howard.io.Models;
import dev.howard.io.text.Wording;
import dev.howard.model.Mdp;
import dev.howard.verify.Certificate;
import dev.howard.verify.Verdict;
import dev.howard.verify.Verifier;
import java.util.List;

/** The commands {@code convert}, {@code check} and {@code verify}. */
final class ModelQueries {
    private ModelQueries() {}

    static Reply write(Request request) {
        return new Reply().put("notes", Models.write(request.model(), request.path("path")));
    }

    static Reply structure(Request request) {
        Mdp<String, String> mdp = request.model().mdp();
        Structure<String> structure = Structure.of(mdp);
        return new Reply()
                .put("transitions", mdp.transitionCount())
                .put("labels", List.copyOf(mdp.labels()))
                .put(
                        "terminal",
                        structure.terminal().stream().mapToInt(mdp::indexOf).toArray())
                .put(
                        "unreachable",
                        structure.unreachable().stream().mapToInt(mdp::indexOf).toArray())
                .put("components", structure.components())
                .put("largest_component", structure.largestComponent());
    }

    static Reply verify(Request request) {
        Certificate certificate = Certificates.read(request.path("path"), Certificate::read);
        Verdict verdict = Verifier.verify(
                Solving.prepared(request, certificate.objective()).mdp(), certificate);
        return new Reply().put("result", Wording.name(verdict.result())).put("reason", verdict.reason());
    }
}
