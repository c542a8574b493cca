package dev.howard.bridge;

import dev.howard.io.code.Problems;
import dev.howard.model.Faults;
import dev.howard.model.ModelException;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.List;

/** All that Python can ask for, and each way of failing as a reply. */
final class Operations {
    private Operations() {}

    static Reply answer(Request request) {
        try {
            return dispatch(request);
        } catch (Job.NotQuick e) {
            throw e;
        } catch (ModelException e) {
            return failure("model", String.valueOf(e.getMessage()))
                    .put("faults", e instanceof Faults.Found found ? found.told() : List.of());
        } catch (OutOfMemoryError e) {
            long megabytes = Runtime.getRuntime().maxMemory() >> 20;
            return failure("memory", "howard ran out of memory, with a heap of " + megabytes + " MB");
        } catch (IOException | RuntimeException | StackOverflowError | AssertionError e) {
            StringWriter trace = new StringWriter();
            e.printStackTrace(new PrintWriter(trace));
            return Problems.blame(e)
                    .map(fault -> failure("model", String.valueOf(fault.getMessage())))
                    .orElse(failure("internal", trace.toString()));
        }
    }

    private static Reply dispatch(Request request) throws IOException {
        String operation = request.text("op");
        return switch (operation) {
            case "progress" -> Job.progress(request);
            case "from_arrays" -> ModelSources.arrays(request);
            case "from_table" -> ModelSources.table(request);
            case "read" -> ModelSources.read(request);
            case "fit" -> ModelSources.fit(request);
            case "examples" -> ModelSources.examples();
            case "assemble" -> Replies.model(FlatModel.assemble(request));
            case "flatten" -> new Reply().putAll(FlatModel.flatten(request.model()));
            case "pairs" -> new Reply().putAll(FlatModel.pairs(request.model().mdp()));
            case "with_rewards" -> ModelChanges.rewards(request);
            case "with_named_rewards" -> ModelChanges.namedRewards(request);
            case "with_label" -> ModelChanges.label(request);
            case "write" -> ModelQueries.write(request);
            case "structure" -> ModelQueries.structure(request);
            case "verify" -> ModelQueries.verify(request);
            case "solve" -> new Solving(request).solve();
            case "evaluate" -> new Solving(request).evaluate();
            case "improve" -> new Solving(request).improve();
            case "plan" -> new Solving(request).plan();
            case "compare" -> Studies.compare(request);
            case "simulate" -> Studies.simulate(request);
            case "frontier" -> Studies.frontier(request);
            case "sweep" -> Studies.sweep(request);
            case "iterate" -> Stepper.start(request);
            case "step" -> request.kept("iteration", Stepper.class).step(request);
            case "summary" -> new Reply().put("summary", Replies.summary(request.answer()));
            case "q" -> SolutionQueries.actionValues(request);
            case "bias" -> SolutionQueries.bias(request);
            case "chain" -> SolutionQueries.chain(request);
            case "visits", "long_run" -> SolutionQueries.visits(request, operation.equals("long_run"));
            case "explain" -> SolutionQueries.explain(request);
            case "save", "report", "certificate" -> SolutionQueries.write(request, operation);
            default -> throw new IllegalArgumentException(operation);
        };
    }

    private static Reply failure(String kind, String message) {
        return new Reply().put("error", kind).put("message", message);
    }
}
