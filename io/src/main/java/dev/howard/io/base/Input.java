package dev.howard.io.base;

import dev.howard.model.Faults;
import dev.howard.model.ModelException;
import java.io.BufferedInputStream;
import java.io.BufferedReader;
import java.io.EOFException;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Locale;
import java.util.zip.GZIPInputStream;
import org.jspecify.annotations.Nullable;
import org.tukaani.xz.XZInputStream;

/** Opens files for reading, and turns what goes wrong with them into messages. */
public final class Input {
    /** No real model packs this well; a file made to fill the memory or the disk does. */
    private static final int MAX_PACKING_RATIO = 500;

    private static final int FREE_BYTES = 16 << 20;
    private static final int MAX_XZ_MEMORY_KIB = 100 << 10;
    private static final int BUFFER_SIZE = 1 << 16;

    // The first two bytes of packed files.
    private static final int GZIP = 0x1F8B;
    private static final int XZ = 0xFD37;

    private Input() {}

    /** Reads something from a file. */
    @FunctionalInterface
    public interface Reading<T> {
        T read() throws IOException;
    }

    /** A fault that already names its file. */
    private static final class Located extends ModelException {
        private static final long serialVersionUID = 1L;

        Located(String message, Throwable cause) {
            super(message, cause);
        }
    }

    /** Runs a reading, and puts the name of its file in front of any fault. */
    public static <T> T from(Object file, Reading<T> reading) {
        try {
            return reading.read();
        } catch (Located e) {
            throw e;
        } catch (Faults.Found e) {
            throw e.in(file.toString());
        } catch (ModelException e) {
            throw new Located(file + ": " + e.getMessage(), e);
        } catch (IOException e) {
            throw new Located(file + ": " + explain(e), e);
        } catch (UncheckedIOException e) {
            throw new Located(file + ": " + explain(e.getCause()), e);
        }
    }

    /** Reads something from a file that it is given. */
    @FunctionalInterface
    public interface FileReading<T> {
        T read(Path file) throws IOException;
    }

    /** Reads a stream by way of a temporary file, since a reader may need to start again. */
    public static <T> T spooled(InputStream in, FileReading<T> reading) {
        return from("standard input", () -> {
            Path file = Output.temporary(Files.createTempFile("howard", ".csv"));
            try {
                try (OutputStream out = Files.newOutputStream(file)) {
                    in.transferTo(out);
                }
                return reading.read(file);
            } finally {
                Files.delete(file);
            }
        });
    }

    /** Runs a library's parser, which may throw anything at a damaged file. */
    public static <T> T parse(String format, Reading<T> reading) throws IOException {
        try {
            return reading.read();
        } catch (ModelException | UncheckedIOException e) {
            throw e;
        } catch (RuntimeException e) {
            throw new ModelException("this is not valid " + format + ": " + firstLine(e), e);
        }
    }

    private static String firstLine(@Nullable Throwable e) {
        return e == null || e.getMessage() == null
                ? "it is damaged"
                : e.getMessage().lines().findFirst().orElse("");
    }

    private static String explain(@Nullable IOException e) {
        if (e instanceof NoSuchFileException) {
            return "there is no such file";
        }
        if (e instanceof AccessDeniedException) {
            return "you have no permission to read it";
        }
        if (e instanceof CharacterCodingException) {
            return "the text is not in the expected encoding; save it as UTF-8, or name its encoding, as in"
                    + " --encoding windows-1252";
        }
        return e instanceof EOFException
                ? "the file ends too early; copy or export it again"
                : "cannot be read (" + firstLine(e) + "); copy or export it again";
    }

    /** The ending that tells a file's format, in lower case and without any .gz or .xz after it. */
    public static String extension(Path file) {
        String name = String.valueOf(file.getFileName()).toLowerCase(Locale.ROOT);
        name = name.endsWith(".gz") || name.endsWith(".xz") ? name.substring(0, name.length() - 3) : name;
        return name.lastIndexOf('.') < 0 ? "" : name.substring(name.lastIndexOf('.') + 1);
    }

    /** The bytes of a file, unpacked if they are gzip or xz. */
    public static InputStream bytes(Path file) throws IOException {
        InputStream raw = new BufferedInputStream(Files.newInputStream(file), BUFFER_SIZE);
        try {
            return switch (firstTwo(raw)) {
                case GZIP -> limited(new GZIPInputStream(raw, BUFFER_SIZE), Files.size(file));
                case XZ -> limited(Xz.open(raw), Files.size(file));
                default -> raw;
            };
        } catch (IOException e) {
            raw.close();
            throw e;
        }
    }

    /** Whether {@link #bytes} has to unpack a file. */
    public static boolean isPacked(Path file) throws IOException {
        try (InputStream raw = new BufferedInputStream(Files.newInputStream(file))) {
            int mark = firstTwo(raw);
            return mark == GZIP || mark == XZ;
        }
    }

    /** A class of its own, so that the library is loaded only when it is needed. */
    private static final class Xz {
        static InputStream open(InputStream raw) throws IOException {
            return new XZInputStream(raw, MAX_XZ_MEMORY_KIB);
        }
    }

    /**
     * The text of a file, without a byte-order mark. UTF-16's mark overrules the default, UTF-8. Bytes that are not of
     * the encoding are an error.
     */
    public static BufferedReader text(Path file, Charset encoding) throws IOException {
        return text(bytes(file), encoding);
    }

    /** The same, from a stream, which it closes if it fails. */
    public static BufferedReader text(InputStream bytes, Charset encoding) throws IOException {
        InputStream in = bytes.markSupported() ? bytes : new BufferedInputStream(bytes, BUFFER_SIZE);
        try {
            int mark = firstTwo(in);
            boolean wide = (mark == 0xFFFE || mark == 0xFEFF) && encoding.equals(StandardCharsets.UTF_8);
            BufferedReader reader = new BufferedReader(
                    new InputStreamReader(in, (wide ? StandardCharsets.UTF_16 : encoding).newDecoder()));
            reader.mark(1);
            if (reader.read() != '\uFEFF') {
                reader.reset();
            }
            return reader;
        } catch (IOException | ModelException e) {
            in.close();
            throw e;
        }
    }

    private static int firstTwo(InputStream in) throws IOException {
        in.mark(2);
        int both = in.read() << 8 | in.read();
        in.reset();
        return both;
    }

    /** The most bytes that a packed file of this size may unpack to. */
    public static long mostBytes(long packed) {
        return Math.max(FREE_BYTES, MAX_PACKING_RATIO * packed);
    }

    /** The stream, refused once it has given more than {@link #mostBytes}. */
    public static InputStream limited(InputStream unpacked, long packed) {
        return new FilterInputStream(unpacked) {
            private long left = mostBytes(packed);

            @Override
            public boolean markSupported() {
                return false;
            }

            @Override
            public int read(byte[] into, int from, int length) throws IOException {
                int count = in.read(into, from, length);
                left -= count;
                if (left < 0) {
                    throw new ModelException("the file unpacks to over " + MAX_PACKING_RATIO
                            + " times its size; if it really is a model, unpack it first");
                }
                return count;
            }
        };
    }
}
