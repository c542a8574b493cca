import org.jspecify.annotations.NullMarked;

/** Finite Markov decision processes, and policy iteration with proven bounds. */
@NullMarked
@SuppressWarnings("module") // The modules that it exports to are built after this one.
module dev.howard.core {
    requires static transitive org.jspecify;

    exports dev.howard.analyze;
    exports dev.howard.method;
    exports dev.howard.model;
    exports dev.howard.solve;
    exports dev.howard.session to
            dev.howard.spark;
    exports dev.howard.store to
            dev.howard.bridge,
            dev.howard.io,
            dev.howard.language,
            dev.howard.spark;
    exports dev.howard.sparse to
            dev.howard.io,
            dev.howard.language,
            dev.howard.vector;

    uses dev.howard.sparse.DotProduct.Provider;
}
