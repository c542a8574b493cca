package dev.howard.cli;

import java.io.IOException;
import picocli.AutoComplete;
import picocli.CommandLine.Command;

@Command(
        description = "Print a script that completes commands and options in bash and zsh.",
        footer = {"%nExample:", "  source <(howard completion)"})
final class CompletionCommand implements Task {
    private final Console console;

    CompletionCommand(Console console) {
        this.console = console;
    }

    @Override
    public int run() throws IOException {
        console.out().write(AutoComplete.bash("howard", Howard.commandLine(console)));
        return 0;
    }
}
