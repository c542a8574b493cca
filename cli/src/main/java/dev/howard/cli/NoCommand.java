package dev.howard.cli;

/** What howard says of itself, and does when it is given no command. */
final class NoCommand implements Subcommand {
    private final Console console;

    NoCommand(Console console) {
        this.console = console;
    }

    @Override
    public void declare(Options options) {
        options.describe(
                "Solves finite Markov decision processes by policy iteration, with proven bounds.",
                "howard solve example:jacks-car-rental --report jack.html",
                "howard solve pumps.csv --discount 0.95 -o policy.csv",
                "howard explain pumps.csv --discount 0.95 --state worn");
    }

    @Override
    public int run() {
        Howard.commandLine(console).usage(console.err());
        return Howard.BAD_INPUT;
    }
}
