package dev.howard.cli;

import dev.howard.solve.Improvement;
import java.util.Optional;
import picocli.CommandLine.Command;

@Command(description = "Take one greedy step from a policy, and list the tied actions.")
final class ImproveCommand extends AnswerCommand {
    ImproveCommand(Console console) {
        super(console);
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
