package dev.howard.io.base;

import dev.howard.model.ModelException;
import java.io.BufferedOutputStream;
import java.io.BufferedWriter;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.zip.GZIPOutputStream;

/** Writes files so that a reader sees the old content or all of the new, never a part. */
public final class Output {
    private static final int BUFFER_SIZE = 1 << 16;

    private Output() {}

    /** Writes to something. */
    @FunctionalInterface
    public interface Writing<T> {
        void to(T target) throws IOException;
    }

    /** Has a draft written beside the file, and then moves it into place. */
    public static void file(Path file, Writing<Path> writing) {
        files(Map.of(file, writing));
    }

    /** The same for files that belong together: none is moved into place until all are written. */
    public static void files(Map<Path, Writing<Path>> writings) {
        List<Draft> drafts = new ArrayList<>();
        try {
            writings.forEach((file, writing) -> attempt(file, _ -> {
                if (Files.exists(file) && !Files.isRegularFile(file)) {
                    // A pipe or a device must not be replaced.
                    writing.to(file);
                } else {
                    Draft draft = new Draft(file);
                    drafts.add(draft);
                    draft.write(writing);
                }
            }));
            drafts.forEach(draft -> attempt(draft.file, _ -> draft.publish()));
        } finally {
            drafts.forEach(draft -> attempt(draft.file, _ -> Files.deleteIfExists(draft.path)));
        }
    }

    private static final class Draft {
        final Path file;
        final Path target;
        final Path path;

        Draft(Path file) throws IOException {
            this.file = file;
            target = Files.exists(file) ? file.toRealPath() : file.toAbsolutePath();
            path = temporary(target.resolveSibling(".howard-" + Long.toHexString(new Random().nextLong()) + ".tmp"));
        }

        void write(Writing<Path> writing) throws IOException {
            writing.to(path);
            // Not a channel, which an interrupt would close: an interrupted solve must still save its work.
            try (FileOutputStream written = new FileOutputStream(path.toFile(), true)) {
                written.getFD().sync();
            }
            if (Files.exists(target)
                    && target.getFileSystem().supportedFileAttributeViews().contains("posix")) {
                Files.setPosixFilePermissions(path, Files.getPosixFilePermissions(target));
            }
        }

        void publish() throws IOException {
            Files.move(path, target, StandardCopyOption.ATOMIC_MOVE);
        }
    }

    /** Has a file deleted if a signal ends the process before its owner has deleted it. */
    public static Path temporary(Path file) {
        file.toFile().deleteOnExit();
        return file;
    }

    private static void attempt(Path file, Writing<Path> work) {
        try {
            work.to(file);
        } catch (IOException e) {
            throw failure(file, e);
        } catch (UncheckedIOException e) {
            throw failure(file, Objects.requireNonNull(e.getCause()));
        }
    }

    private static ModelException failure(Path file, IOException e) {
        String reason = e instanceof NoSuchFileException
                ? "its folder does not exist"
                : e instanceof AccessDeniedException ? "you have no permission" : String.valueOf(e.getMessage());
        return new ModelException("cannot write " + file + ": " + reason, e);
    }

    /** Writes bytes, packed if the name ends in .gz. */
    public static void bytes(Path file, Writing<OutputStream> writing) {
        file(file, asBytes(file, writing));
    }

    private static Writing<Path> asBytes(Path file, Writing<OutputStream> writing) {
        String name = file.toString().toLowerCase(Locale.ROOT);
        if (name.endsWith(".xz")) {
            throw new ModelException("cannot write " + file + ": howard packs with gzip only; end the name in .gz");
        }
        return draft -> {
            try (OutputStream raw = Files.newOutputStream(draft);
                    OutputStream out = new BufferedOutputStream(
                            name.endsWith(".gz") ? new GZIPOutputStream(raw, BUFFER_SIZE) : raw, BUFFER_SIZE)) {
                writing.to(out);
            }
        };
    }

    /** Writes UTF-8 text, packed if the name ends in .gz. */
    public static void text(Path file, Writing<Writer> writing) {
        file(file, asText(file, writing));
    }

    /** How {@link #text} would write a draft of this file. */
    public static Writing<Path> asText(Path file, Writing<Writer> writing) {
        return asBytes(file, out -> {
            Writer writer = new BufferedWriter(new OutputStreamWriter(out, StandardCharsets.UTF_8), BUFFER_SIZE);
            writing.to(writer);
            writer.flush();
        });
    }
}
