package dev.howard.cli;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;

/** Standard output, which knows when nobody reads it. A signal must not wait for such a reader for ever. */
final class StandardOutput extends FileOutputStream {
    private static final long MAX_WAIT_NANOS = 5_000_000_000L;

    private static volatile boolean writing;
    private static volatile long since;

    StandardOutput() {
        super(FileDescriptor.out);
    }

    static boolean isStuck() {
        return writing && System.nanoTime() - since > MAX_WAIT_NANOS;
    }

    @Override
    public void write(byte[] bytes, int from, int length) throws IOException {
        since = System.nanoTime();
        writing = true;
        try {
            super.write(bytes, from, length);
        } finally {
            writing = false;
        }
    }
}
