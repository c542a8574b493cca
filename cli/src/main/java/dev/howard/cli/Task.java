package dev.howard.cli;

import java.io.IOException;

/** A command. */
interface Task {
    /** Says what it does, and which options it takes. */
    void declare(Options options);

    /** Does it, once the options are set. Returns the exit code. */
    int run() throws IOException;
}
