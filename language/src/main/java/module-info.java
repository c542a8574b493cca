import org.jspecify.annotations.NullMarked;

/** Models in the PRISM language and in JANI, and their properties. */
@NullMarked
module dev.howard.language {
    requires transitive dev.howard.io;
    requires tools.jackson.core;

    exports dev.howard.language;
}
