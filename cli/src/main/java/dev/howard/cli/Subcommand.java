package dev.howard.cli;

import java.io.IOException;

/** One of the commands of howard, such as solve. */
interface Subcommand {
    /** Says what it does, and which options it takes. */
    void declare(Options options);

    /** Does it, once the options are set. Returns the exit code. */
    int run() throws IOException;
}
