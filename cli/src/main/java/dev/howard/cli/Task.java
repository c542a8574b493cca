package dev.howard.cli;

import java.io.IOException;

/** A command, with its options set. */
interface Task {
    /** Returns the exit code. */
    int run() throws IOException;
}
