package dev.howard.io.npz;

import dev.howard.io.base.LittleEndianWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.time.LocalDateTime;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import java.util.zip.Deflater;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

/** Writes arrays to an {@code .npz} file, one value at a time. */
public final class NpzWriter {
    private final ZipOutputStream zip;
    private final LittleEndianWriter values;

    public NpzWriter(OutputStream out) {
        zip = new ZipOutputStream(out);
        zip.setLevel(Deflater.NO_COMPRESSION);
        values = new LittleEndianWriter(zip);
    }

    /** Starts an array of a NumPy type such as {@code <f8}, and returns where its values go. */
    public LittleEndianWriter array(String name, String type, long length) throws IOException {
        return start(name, type, length + ",");
    }

    public void scalar(String name, double value) throws IOException {
        start(name, "<f8", "").putDouble(value);
    }

    public void doubles(String name, int length, IntToDoubleFunction value) throws IOException {
        array(name, "<f8", length);
        for (int k = 0; k < length; k++) {
            values.putDouble(value.applyAsDouble(k));
        }
    }

    public void strings(String name, List<String> texts) throws IOException {
        int width = Math.max(1, texts.stream().mapToInt(String::length).max().orElse(0));
        array(name, "<U" + width, texts.size());
        for (String text : texts) {
            for (int point : Arrays.copyOf(text.codePoints().toArray(), width)) {
                values.putInt(point);
            }
        }
    }

    public void finish() throws IOException {
        values.flush();
        zip.finish();
    }

    private LittleEndianWriter start(String name, String type, String shape) throws IOException {
        values.flush();
        ZipEntry entry = new ZipEntry(name + ".npy");
        // A fixed time, so that the same answer is the same file.
        entry.setTimeLocal(LocalDateTime.of(1980, 1, 2, 0, 0));
        zip.putNextEntry(entry);
        String header = "{'descr': '" + type + "', 'fortran_order': False, 'shape': (" + shape + "), }";
        header += " ".repeat(117 - header.length()) + "\n";
        zip.write(("\u0093NUMPY\1\0" + (char) header.length() + "\0" + header).getBytes(StandardCharsets.ISO_8859_1));
        return values;
    }
}
