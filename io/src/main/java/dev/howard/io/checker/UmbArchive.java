package dev.howard.io.checker;

import dev.howard.io.base.Binary;
import dev.howard.io.base.Input;
import dev.howard.io.base.Output;
import dev.howard.model.ModelException;
import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;
import org.jspecify.annotations.Nullable;

/** The members of a UMB archive. They come in any order but are read side by side, so they wait in temporary files. */
final class UmbArchive implements Closeable {
    private static final int MAX_MEMBERS = 10_000;

    private final Path folder = Output.temporary(Files.createTempDirectory("howard"));
    private final Map<String, Path> members = new HashMap<>();
    private final List<Closeable> opened = new ArrayList<>();

    UmbArchive() throws IOException {}

    void unpack(Path file) throws IOException {
        try (TarArchiveInputStream tar = new TarArchiveInputStream(Input.bytes(file))) {
            for (TarArchiveEntry entry = Input.parse("UMB", tar::getNextEntry);
                    entry != null;
                    entry = Input.parse("UMB", tar::getNextEntry)) {
                Path member = folder.resolve(Integer.toString(members.size()));
                if (entry.isSparse()
                        || members.size() == MAX_MEMBERS
                        || members.putIfAbsent(entry.getName().replaceFirst("^\\./", ""), member) != null) {
                    throw new ModelException("the archive has a sparse or repeated member, or over " + MAX_MEMBERS
                            + "; export it again");
                }
                Files.copy(tar, Output.temporary(member));
            }
        }
    }

    Optional<Path> member(String name) {
        return Optional.ofNullable(members.get(name));
    }

    /** The values of a member, which must have so many; null if it is absent. */
    @Nullable
    Binary open(String name, Binary.Kind kind, int width, long count) throws IOException {
        Path member = members.get(name);
        if (member == null) {
            return null;
        }
        CheckerModelBuilder.requireCount("bytes in " + name, count * width, Files.size(member));
        Binary values = new Binary(Files.newInputStream(member), kind, width, ByteOrder.LITTLE_ENDIAN);
        opened.add(values);
        return values;
    }

    byte[] bytes(String name) throws IOException {
        return members.containsKey(name) ? Files.readAllBytes(members.get(name)) : new byte[0];
    }

    @Override
    public void close() throws IOException {
        for (Closeable stream : opened) {
            stream.close();
        }
        for (Path member : members.values()) {
            Files.deleteIfExists(member);
        }
        Files.delete(folder);
    }
}
