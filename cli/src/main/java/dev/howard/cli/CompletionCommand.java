package dev.howard.cli;

import java.io.IOException;
import picocli.AutoComplete;

final class CompletionCommand implements Subcommand {
    private final Console console;

    CompletionCommand(Console console) {
        this.console = console;
    }

    @Override
    public void declare(Options options) {
        options.describe(
                "Print a script that completes commands and options in bash and zsh.", "source <(howard completion)");
    }

    @Override
    public int run() throws IOException {
        console.out().write(AutoComplete.bash("howard", Howard.commandLine(console)));
        return 0;
    }
}
