import org.jspecify.annotations.NullMarked;

/**
 * Reads and writes models, policies and answers.
 *
 * <p>Apache Parquet cannot be a module, since its jars share packages. Put them on the class path.
 */
@NullMarked
@SuppressWarnings("module") // The modules that it exports to are built after this module.
module dev.howard.io {
    requires transitive dev.howard.core;
    requires ch.randelshofer.fastdoubleparser;
    requires com.github.luben.zstd_jni;
    requires de.siegmar.fastcsv;
    requires java.compiler;
    requires java.xml;
    requires org.apache.commons.compress;
    requires org.dhatim.fastexcel.reader;
    requires org.tukaani.xz;
    requires tools.jackson.core;
    requires us.hebi.matlab.mat.mfl.core;

    // For the libraries that are no modules, and so cannot ask for these themselves.
    requires java.logging;
    requires java.management;
    requires jdk.unsupported;
    requires org.slf4j;

    exports dev.howard.io;
    exports dev.howard.io.checkpoint;
    exports dev.howard.io.code;
    exports dev.howard.io.data;
    exports dev.howard.io.base to
            dev.howard.bridge,
            dev.howard.language,
            dev.howard.report;
    exports dev.howard.io.json to
            dev.howard.bridge,
            dev.howard.report;
    exports dev.howard.io.npz to
            dev.howard.bridge;
    exports dev.howard.io.remote to
            dev.howard.cli;
    exports dev.howard.io.table to
            dev.howard.bridge,
            dev.howard.report;
    exports dev.howard.io.text to
            dev.howard.bridge,
            dev.howard.cli,
            dev.howard.language,
            dev.howard.report;
}
