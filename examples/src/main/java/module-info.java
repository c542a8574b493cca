import org.jspecify.annotations.NullMarked;

/** Textbook and field models, and the laws that they draw on. */
@NullMarked
module dev.howard.examples {
    requires transitive dev.howard.core;
    requires transitive org.apache.commons.statistics.distribution;

    exports dev.howard.examples;
    exports dev.howard.laws;
}
