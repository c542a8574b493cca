package dev.howard.cli;

import dev.howard.solve.Improvement;
import java.util.Optional;

final class ImproveCommand extends AnswerCommand {
    ImproveCommand(Console console) {
        super(console);
    }

    @Override
    public void declare(Options options) {
        options.describe("Take one greedy step from a policy, and list the tied actions.");
        super.declare(options);
    }

    @Override
    Result compute(Job job) {
        Improvement<String, String> step = job.solver().improve(job.policy());
        console.tell("states that changed their action: " + step.changed());
        return new Result(
                step.after(),
                step.before(),
                Optional.of(step::ties),
                step.after().status());
    }
}
