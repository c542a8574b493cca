import org.jspecify.annotations.NullMarked;

/** An answer as one HTML file that works offline. */
@NullMarked
module dev.howard.report {
    requires transitive dev.howard.io;
    requires com.samskivert.jmustache;

    exports dev.howard.report;
}
