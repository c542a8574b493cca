package dev.howard.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.howard.io.json.Json;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.DoubleBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import java.util.zip.ZipFile;

/** Runs command lines in a folder: a word that looks like a file's name is taken to be there. */
record Session(Path folder) {
    /** Cashing in earns 1 at once, and waiting earns 6 a step later. */
    static final String ORCHARD = """
            state,action,next_state,probability,reward
            young,cash,sold,1,1
            young,wait,ripe,1,0
            ripe,cash,sold,1,6
            sold,,,,
            """;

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

    /** The JSON answer of a command that must succeed. */
    Map<?, ?> json(String line) throws IOException {
        return json(line, 0);
    }

    /** The JSON answer of a command that must exit with a code. */
    Map<?, ?> json(String line, int code) throws IOException {
        Outcome outcome = run(line + " -o answer.json");
        assertThat(outcome.code).as("%s: %s", line, outcome.err).isEqualTo(code);
        return (Map<?, ?>) Json.tree(folder.resolve("answer.json"));
    }

    /** An array of doubles in an .npz file, as the format's specification lays it out. */
    double[] doubles(String file, String array) throws IOException {
        try (ZipFile zip = new ZipFile(folder.resolve(file).toFile())) {
            ByteBuffer bytes = ByteBuffer.wrap(
                            zip.getInputStream(zip.getEntry(array + ".npy")).readAllBytes())
                    .order(ByteOrder.LITTLE_ENDIAN);
            DoubleBuffer values = bytes.position(10 + bytes.getShort(8)).asDoubleBuffer();
            double[] all = new double[values.remaining()];
            values.get(all);
            return all;
        }
    }

    /** In a process of its own, after a line of the shell. It writes to out.txt and err.txt. */
    Process start(String setUp, String line) {
        Stream<String> java = Stream.of(
                "sh",
                "-c",
                setUp + "; exec \"$@\"",
                "sh",
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "@" + Path.of("src/main/dist/jvm.options").toAbsolutePath(),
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
