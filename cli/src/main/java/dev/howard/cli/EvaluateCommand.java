package dev.howard.cli;

import picocli.CommandLine.Command;

@Command(description = "Find the values of a policy.")
final class EvaluateCommand extends AnswerCommand {
    EvaluateCommand(Console console) {
        super(console);
    }

    @Override
    Result compute(Job job) {
        return new Result(job.solver().evaluate(job.policy()));
    }
}
