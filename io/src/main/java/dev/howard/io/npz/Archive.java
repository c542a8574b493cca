package dev.howard.io.npz;

import dev.howard.io.base.ArrayNames;
import dev.howard.io.base.Binary;
import dev.howard.io.base.Input;
import dev.howard.io.base.Numerals;
import dev.howard.model.ModelException;
import dev.howard.sparse.RowsBuilder;
import java.io.ByteArrayInputStream;
import java.io.Closeable;
import java.io.EOFException;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.zip.CRC32;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;

/** The arrays of an {@code .npz} file, each read as a stream. Nothing is ever unpickled. */
final class Archive implements NamedArrays, Closeable {
    private static final byte[] MAGIC = {(byte) 0x93, 'N', 'U', 'M', 'P', 'Y'};
    private static final int MAX_HEADER_BYTES = 1 << 16;

    /** Deflate cannot pack tighter. Dense arrays of zeros come close. */
    private static final int MAX_PACKING_RATIO = 1032;

    private final ZipFile zip;
    private final long bytes;

    Archive(Path file) throws IOException {
        bytes = Files.size(file);
        zip = Input.parse("npz", () -> new ZipFile(file.toFile()));
    }

    @Override
    public boolean has(String name) {
        return zip.getEntry(name + ".npy") != null;
    }

    @Override
    public List<String> names() {
        return zip.stream().map(entry -> entry.getName().replace(".npy", "")).toList();
    }

    @Override
    public Array open(String name) throws IOException {
        ZipEntry entry = entry(name);
        InputStream in = checked(entry);
        String header = header(name, in);
        String type = field(name, header, "descr", "'([^']*)'");
        if (!type.matches("[<>|=](f[248]|[iu][1248]|b1)")) {
            throw new ModelException("the array " + name
                    + (type.contains("O")
                            ? " holds Python objects, which are never unpickled; save a sparse matrix as its indptr, indices and data"
                            : " has the type " + Numerals.quote(type) + "; save it as float64 or int64"));
        }
        List<Long> shape = new ArrayList<>();
        Matcher lengths = Pattern.compile("\\d{1,18}").matcher(field(name, header, "shape", "\\(([\\d, L]*)\\)"));
        double size = 1;
        while (lengths.find()) {
            shape.add(Long.parseLong(lengths.group()));
            size *= Double.parseDouble(lengths.group());
        }
        int width = type.charAt(2) - '0';
        if (size * width
                > (double) Math.min(entry.getSize(), Math.min(entry.getCompressedSize(), bytes) * MAX_PACKING_RATIO)) {
            throw new ModelException(
                    "the array " + name + " claims the shape " + shape + ", but holds less; save it again");
        }
        if (shape.size() > 1
                && field(name, header, "fortran_order", "(True|False)").equals("True")) {
            in = transposed(name, in, shape, (long) size, width);
        }
        ByteOrder order = type.charAt(0) == '>' ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN;
        return new Array(name, shape, (long) size, new Binary(in, Binary.Kind.of(type), width, order));
    }

    /** The few letters of an array that holds one short string, of bytes or of characters. */
    String word(String name) throws IOException {
        InputStream in = checked(entry(name));
        header(name, in);
        return new String(in.readNBytes(64), StandardCharsets.ISO_8859_1).replace("\0", "");
    }

    /** Reads a list of strings. */
    List<String> strings(String name) throws IOException {
        InputStream in = Input.limited(checked(entry(name)), bytes);
        int width = 4 * Integer.parseInt(field(name, header(name, in), "descr", "'<U([1-9]\\d{0,6})'"));
        List<String> texts = new ArrayList<>();
        for (byte[] item = in.readNBytes(width); item.length > 0; item = in.readNBytes(width)) {
            texts.add(new String(item, Charset.forName("UTF-32LE")).replace("\0", ""));
        }
        return texts;
    }

    private ZipEntry entry(String name) {
        ZipEntry entry = zip.getEntry(name + ".npy");
        if (entry == null) {
            throw new ModelException("the array " + name + " is missing; the file has " + ArrayNames.some(names()));
        }
        return entry;
    }

    /** Closes the streams of all arrays too. */
    @Override
    public void close() throws IOException {
        zip.close();
    }

    private static String header(String name, InputStream in) throws IOException {
        byte[] start = in.readNBytes(MAGIC.length + 2);
        if (start.length == MAGIC.length + 2 && Arrays.equals(start, 0, MAGIC.length, MAGIC, 0, MAGIC.length)) {
            byte[] field = Arrays.copyOf(in.readNBytes(start[MAGIC.length] == 1 ? 2 : 4), 4);
            int length = ByteBuffer.wrap(field).order(ByteOrder.LITTLE_ENDIAN).getInt();
            if (length >= 0 && length <= MAX_HEADER_BYTES) {
                return new String(in.readNBytes(length), StandardCharsets.ISO_8859_1);
            }
        }
        throw new ModelException("the array " + name + " has no NumPy header; save it again");
    }

    private static String field(String name, String header, String key, String value) {
        Matcher matcher = Pattern.compile("'" + key + "': *" + value).matcher(header);
        if (!matcher.find()) {
            throw new ModelException(
                    "the array " + name + " is no plain array of numbers: its " + key + " cannot be read");
        }
        return matcher.group(1);
    }

    /** An array in Fortran order cannot be streamed by rows, so it is held whole. */
    private static InputStream transposed(String name, InputStream in, List<Long> shape, long size, int width)
            throws IOException {
        if (size * width
                > Math.min(RowsBuilder.MAX_ENTRIES, Runtime.getRuntime().maxMemory() / 4)) {
            throw new ModelException("the array " + name
                    + " is too large to be read in Fortran order; save numpy.ascontiguousarray(" + name + ")");
        }
        byte[] source = in.readNBytes((int) size * width);
        if (source.length < size * width) {
            throw new EOFException();
        }
        byte[] target = new byte[source.length];
        int[] lengths = shape.stream().mapToInt(Long::intValue).toArray();
        for (int from = 0; from < size; from++) {
            int to = 0;
            int rest = from;
            for (int length : lengths) {
                to = to * length + rest % length;
                rest /= length;
            }
            System.arraycopy(source, from * width, target, to * width, width);
        }
        return new ByteArrayInputStream(target);
    }

    /** ZipFile itself never looks at checksums. */
    private InputStream checked(ZipEntry entry) throws IOException {
        return new FilterInputStream(zip.getInputStream(entry)) {
            private final CRC32 sum = new CRC32();
            private long left = entry.getSize();

            @Override
            public int read(byte[] into, int from, int length) throws IOException {
                int count = in.read(into, from, length);
                sum.update(into, from, Math.max(count, 0));
                left -= Math.max(count, 0);
                if (left < 0 || (left == 0 && sum.getValue() != entry.getCrc())) {
                    throw new ModelException(
                            entry.getName() + " does not match its checksum; copy or save the file again");
                }
                return count;
            }
        };
    }
}
