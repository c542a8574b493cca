import org.jspecify.annotations.NullMarked;

/** Kernels on the Vector API, which core finds as a service. */
@NullMarked
module dev.howard.vector {
    requires dev.howard.core;
    requires static jdk.incubator.vector;

    provides dev.howard.sparse.DotProduct.Provider with
            dev.howard.vector.VectorTrial;
}
