import org.jspecify.annotations.NullMarked;

/** The command line. It has no API, and picocli is compiled into it. */
@NullMarked
module dev.howard.cli {
    requires dev.howard.examples;
    requires dev.howard.language;
    requires dev.howard.report;
    requires dev.howard.verify;

    uses dev.howard.io.remote.Remote;
}
