package dev.howard.cli;

import dev.howard.cli.OutputOptions.ResultWriter;
import dev.howard.io.Policies;
import dev.howard.io.data.Answer;
import dev.howard.model.Mdp;
import dev.howard.model.ModelException;
import dev.howard.solve.Iteration;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

final class IterateCommand extends AnswerCommand {
    private static final Pattern STEP =
            Pattern.compile("(evaluate|sweep|in-place|improve|backup)(?::(\\d{1,9}))?(?:@(.+))?");

    List<String> steps = new ArrayList<>();
    int repeat = 1;

    IterateCommand(Console console) {
        super(console);
    }

    @Override
    public void declare(Options options) {
        options.describe("Take steps of evaluation and improvement in any order.");
        super.declare(options);
        options.requiredList(
                "--steps STEP",
                "evaluate, sweep, in-place, improve or backup. STEP:K repeats one; the last three take @FILE, a table of the states to visit.",
                given -> steps = given);
        options.value("--repeat N", Integer.class, "Take all the steps so many times.", given -> repeat = given);
    }

    @Override
    ResultWriter<Answer> writer() throws IOException {
        if (repeat < 0) {
            throw new ModelException("--repeat must be 0 or more");
        }
        boolean evaluates = steps.stream().anyMatch(step -> step.strip().startsWith("evaluate"));
        settings.forEachOfMethod((option, given) -> {
            if (given && !evaluates) {
                throw new ModelException(
                        option + " says how the step 'evaluate' works, and --steps has none; leave it out");
            }
        });
        boolean hasRounds = steps.stream().anyMatch(step -> step.strip().matches("(improve|backup).*"));
        if (!hasRounds && (settings.maxRounds != null || settings.trace)) {
            throw new ModelException((settings.trace ? "--trace" : "--max-rounds")
                    + " is for rounds, which are the steps 'improve' and 'backup', and --steps has none; leave it out");
        }
        return super.writer();
    }

    @Override
    Result compute(Job job) {
        Iteration<String, String> iteration = job.started().iterate();
        List<Runnable> plan = steps.stream()
                .map(step -> parse(step.strip(), iteration, job.model().mdp()))
                .toList();
        repeat(iteration, repeat, () -> plan.forEach(Runnable::run));
        return new Result(iteration.solution());
    }

    @Override
    Stream<@Nullable String> inputs() {
        return Stream.concat(super.inputs(), steps.stream().map(step -> step.substring(step.indexOf('@') + 1)));
    }

    private Runnable parse(String step, Iteration<String, String> iteration, Mdp<String, String> mdp) {
        Matcher parts = STEP.matcher(step);
        if (!parts.matches() || (parts.group(3) != null && parts.group(1).matches("evaluate|sweep"))) {
            throw new ModelException(
                    "'" + step + "' is no step; write steps such as sweep:3,improve or backup@states.csv");
        }
        List<String> states =
                parts.group(3) == null ? mdp.states() : Policies.states(Path.of(parts.group(3)), mdp, source.encoding);
        Runnable once = switch (parts.group(1)) {
            case "evaluate" -> iteration::evaluate;
            case "sweep" -> () -> iteration.sweep(1);
            case "in-place" -> () -> iteration.sweepInPlace(states);
            case "improve" -> () -> iteration.improve(states);
            default -> () -> iteration.backup(states);
        };
        int times = parts.group(2) == null ? 1 : Integer.parseInt(parts.group(2));
        return () -> repeat(iteration, times, once);
    }

    private void repeat(Iteration<?, ?> iteration, int times, Runnable work) {
        for (int time = 0; time < times; time++) {
            if (iteration.isStopped()) {
                notes.add("left out, since the work stopped: the later steps");
                return;
            }
            work.run();
        }
    }
}
