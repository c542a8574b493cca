package dev.howard.cli;

import dev.howard.io.Answers;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;
import java.io.Writer;

/** The standard streams. */
record Console(InputStream in, Writer out, PrintWriter err) {
    /** Prints a message, which may quote a file, so that the terminal takes none of it for a command. */
    void tell(String message) {
        message.lines().forEach(line -> err.println(Progress.WIPE + Answers.printable(line.replace('\t', ' '))));
    }

    void print(String line) throws IOException {
        out.write(Answers.printable(line) + "\n");
    }
}
