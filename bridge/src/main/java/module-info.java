import org.jspecify.annotations.NullMarked;

/** What the Python package calls. It has no Java API. */
@NullMarked
module dev.howard.bridge {
    requires dev.howard.examples;
    requires dev.howard.language;
    requires dev.howard.report;
    requires dev.howard.verify;
}
