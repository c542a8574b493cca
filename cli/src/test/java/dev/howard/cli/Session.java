package dev.howard.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/** Runs command lines in a folder: a word that looks like a file's name is taken to be there. */
record Session(Path folder) {
    record Outcome(int code, String out, String err) {}

    Path write(String name, String text) throws IOException {
        return Files.writeString(folder.resolve(name), text);
    }

    List<String> lines(String name) throws IOException {
        return Files.readAllLines(folder.resolve(name));
    }

    Outcome run(String line) {
        StringWriter out = new StringWriter();
        StringWriter err = new StringWriter();
        int code = Howard.run(
                new Console(InputStream.nullInputStream(), out, new PrintWriter(err)),
                words(line).toArray(String[]::new));
        return new Outcome(code, out.toString(), err.toString());
    }

    /** The output of a command that must succeed. */
    String out(String line) {
        Outcome outcome = run(line);
        assertThat(outcome.code).as("%s: %s", line, outcome.err).isZero();
        return outcome.out;
    }

    /** In a process of its own, after a line of the shell. It writes to out.txt and err.txt. */
    Process start(String setUp, String line) {
        Stream<String> java = Stream.of(
                "sh",
                "-c",
                setUp + "; exec \"$@\"",
                "sh",
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:-UsePerfData",
                "-cp",
                System.getProperty("java.class.path"),
                Howard.class.getName());
        try {
            return new ProcessBuilder(Stream.concat(java, words(line)).toList())
                    .redirectOutput(folder.resolve("out.txt").toFile())
                    .redirectError(folder.resolve("err.txt").toFile())
                    .start();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private Stream<String> words(String line) {
        return Arrays.stream(line.split(" +"))
                .map(word ->
                        word.matches("[\\w-]+\\.[a-z]+") ? folder.resolve(word).toString() : word);
    }
}
