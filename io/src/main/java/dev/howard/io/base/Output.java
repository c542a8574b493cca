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
import java.util.Locale;
import java.util.Objects;
import java.util.Random;
import java.util.zip.GZIPOutputStream;

/** Writes files so that a reader sees the old content or all of the new, never a part. */
public final class Output {
    private static final int BUFFER = 1 << 16;

    private Output() {}

    /** Writes to something. */
    @FunctionalInterface
    public interface Writing<T> {
        void to(T target) throws IOException;
    }

    /** Has a draft written beside the file, and then moves it into place. */
    public static void file(Path file, Writing<Path> writing) {
        try {
            if (Files.exists(file) && !Files.isRegularFile(file)) {
                // A pipe or a device must not be replaced.
                writing.to(file);
                return;
            }
            boolean exists = Files.exists(file);
            Path target = exists ? file.toRealPath() : file.toAbsolutePath();
            Path draft = target.resolveSibling(".howard-" + Long.toHexString(new Random().nextLong()) + ".tmp");
            try {
                writing.to(draft);
                // Not a channel, which an interrupt would close: an interrupted solve must still save its work.
                try (FileOutputStream written = new FileOutputStream(draft.toFile(), true)) {
                    written.getFD().sync();
                }
                if (exists
                        && target.getFileSystem().supportedFileAttributeViews().contains("posix")) {
                    Files.setPosixFilePermissions(draft, Files.getPosixFilePermissions(target));
                }
                Files.move(draft, target, StandardCopyOption.ATOMIC_MOVE);
            } finally {
                Files.deleteIfExists(draft);
            }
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
        String name = file.toString().toLowerCase(Locale.ROOT);
        if (name.endsWith(".xz")) {
            throw new ModelException("cannot write " + file + ": howard packs with gzip only; end the name in .gz");
        }
        file(file, draft -> {
            try (OutputStream raw = Files.newOutputStream(draft);
                    OutputStream out = new BufferedOutputStream(
                            name.endsWith(".gz") ? new GZIPOutputStream(raw, BUFFER) : raw, BUFFER)) {
                writing.to(out);
            }
        });
    }

    /** Writes UTF-8 text, packed if the name ends in .gz. */
    public static void text(Path file, Writing<Writer> writing) {
        bytes(file, out -> {
            Writer writer = new BufferedWriter(new OutputStreamWriter(out, StandardCharsets.UTF_8), BUFFER);
            writing.to(writer);
            writer.flush();
        });
    }
}
