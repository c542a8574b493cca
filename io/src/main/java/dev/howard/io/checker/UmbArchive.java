package dev.howard.io.checker;

import dev.howard.io.base.Binary;
import dev.howard.io.base.Input;
import dev.howard.io.base.Output;
import dev.howard.model.ModelException;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteOrder;
import java.nio.channels.Channels;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalLong;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarFile;
import org.jspecify.annotations.Nullable;

/** The members of a UMB archive. They come in any order but are read side by side, so a packed one is first unpacked to a file. */
final class UmbArchive implements Closeable {
    private static final int MAX_MEMBERS = 10_000;

    private final Map<String, TarArchiveEntry> members = new HashMap<>();
    private @Nullable Path unpacked;
    private final List<Closeable> opened = new ArrayList<>();
    private Path tar;

    UmbArchive(Path file) {
        tar = file;
    }

    void index() throws IOException {
        if (Input.isPacked(tar)) {
            unpacked = Output.temporary(Files.createTempFile("howard", ".tar"));
            try (InputStream in = Input.bytes(tar);
                    OutputStream out = Files.newOutputStream(unpacked)) {
                in.transferTo(out);
            }
            tar = unpacked;
        }
        TarFile listing = Input.parse("UMB", () -> new TarFile(tar));
        opened.add(listing);
        for (TarArchiveEntry entry : listing.getEntries()) {

            if (entry.isSparse()
                    || members.size() == MAX_MEMBERS
                    || members.putIfAbsent(entry.getName().replaceFirst("^\\./", ""), entry) != null) {
                throw new ModelException(
                        "the archive has a sparse or repeated member, or over " + MAX_MEMBERS + "; export it again");
            }
        }
    }

    /** The length of a member in bytes, if it is there. */
    OptionalLong size(String name) {
        return members.containsKey(name) ? OptionalLong.of(members.get(name).getSize()) : OptionalLong.empty();
    }

    /** The values of a member, which must have so many; null if it is absent. */
    @Nullable
    Binary open(String name, Binary.Kind kind, int width, long count) throws IOException {
        if (size(name).isEmpty()) {
            return null;
        }
        CheckerModelBuilder.requireCount(
                "bytes in " + name, count * width, size(name).getAsLong());
        Binary values = new Binary(from(name), kind, width, ByteOrder.LITTLE_ENDIAN);
        opened.add(values);
        return values;
    }

    /** Empty if the member is absent. */
    byte[] bytes(String name) throws IOException {
        if (size(name).isEmpty()) {
            return new byte[0];
        }
        try (InputStream in = from(name)) {
            return in.readNBytes((int) Math.min(size(name).getAsLong(), Integer.MAX_VALUE));
        }
    }

    /** The file from a member on. The library's own streams share one position, so threads could not read them side by side. */
    private InputStream from(String name) throws IOException {
        long offset = Objects.requireNonNull(members.get(name)).getDataOffset();
        return Channels.newInputStream(Files.newByteChannel(tar).position(offset));
    }

    @Override
    public void close() throws IOException {
        try {
            for (Closeable stream : opened) {
                stream.close();
            }
        } finally {

            if (unpacked != null) {
                Files.delete(unpacked);
            }
        }
    }
}
