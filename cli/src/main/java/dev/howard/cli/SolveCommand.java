package dev.howard.cli;

import picocli.CommandLine.Command;

@Command(description = "Find an optimal policy and its values.")
final class SolveCommand extends AnswerCommand {
    SolveCommand(Console console) {
        super(console);
    }

    @Override
    Result compute(Job job) {
        return new Result(job.started().solve());
    }
}
