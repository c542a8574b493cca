package dev.howard.cli;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.File;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.lang.module.ModuleDescriptor;
import java.lang.module.ModuleFinder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.spi.ToolProvider;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A user's module, with howard on the module path as docs/install.md says. */
final class ModulePathTest {
    private static final Path WRITTEN = Path.of("../io/src/test/resources/written");

    /** By hand: the machine runs when good and is fixed when worn, so g = 10 + (0.7 g + 0.3 (g / 2 - 6)) / 2. */
    private static final double GOOD = 9.1 / 0.575;

    private static final String PROGRAM = """
            package user;

            import dev.howard.io.Models;
            import dev.howard.io.code.*;
            import dev.howard.io.data.*;
            import dev.howard.model.Objective;
            import dev.howard.report.Report;
            import dev.howard.solve.Solver;
            import java.nio.charset.StandardCharsets;
            import java.nio.file.Path;
            import java.util.Map;

            public class Main {
                public static void main(String[] files) {
                    for (String name : files) {
                        Path file = Path.of(name);
                        Model model = name.endsWith(".java")
                                ? Problems.build(SourceFile.of(file, StandardCharsets.UTF_8).create(), Map.of())
                                : Models.read(file);
                        Models.write(model, Path.of("copy.parquet"));
                        var solution = Solver.of(model.mdp(), Objective.discounted(0.5)).solve();
                        System.out.println(solution.value(model.mdp().states().get(0)));
                        Report.of(name, Answer.of(solution)).save(Path.of("report.html"));
                    }
                }
            }
            """;

    private static final String MACHINE = """
            import dev.howard.model.*;

            public class Machine implements Problem<String, String> {
                public Mdp<String, String> mdp() {
                    return Mdp.<String, String>builder()
                            .add("good", "run", "good", 0.7, 10)
                            .add("good", "run", "worn", 0.3, 10)
                            .add("worn", "fix", "good", 1, -6)
                            .build();
                }

                public Objective objective() {
                    return Objective.discounted(0.5);
                }
            }
            """;

    @TempDir
    Path folder;

    @Test
    void aProgramReadsEachKindOfFileSolvesAndReports() throws IOException, InterruptedException {
        assertThat(errorsOf(PROGRAM)).isEmpty();
        List<String> files = Stream.concat(
                        Stream.of(
                                        "r-write-csv.csv",
                                        "python.json",
                                        "numpy-ssa.npz",
                                        "octave-dense.mat",
                                        "pandas-snappy.parquet",
                                        "pandas-zstd.parquet",
                                        "pandas-brotli.parquet",
                                        "pandas-merged.xlsx")
                                .map(WRITTEN::resolve),
                        Stream.of(Files.writeString(folder.resolve("Machine.java"), MACHINE)))
                .map(file -> file.toAbsolutePath().toString())
                .toList();
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "--module-path=classes" + File.pathSeparator + modulePath(),
                "--class-path=" + jars(ModulePathTest::isParquet),
                "--module=user/user.Main"));
        command.addAll(files);
        Process java = new ProcessBuilder(command)
                .directory(folder.toFile())
                .redirectOutput(folder.resolve("values").toFile())
                .redirectError(folder.resolve("errors").toFile())
                .start();

        assertThat(java.waitFor())
                .as(Files.readString(folder.resolve("errors")))
                .isZero();
        assertThat(Files.readAllLines(folder.resolve("values")))
                .hasSameSizeAs(files)
                .allSatisfy(value -> assertThat(Double.parseDouble(value)).isCloseTo(GOOD, within(1e-4)));
        assertThat(folder.resolve("report.html")).content().contains("Machine.java", "echarts");
    }

    @Test
    void aProgramCannotNameAnInternalPackage() throws IOException {
        assertThat(errorsOf("package user; class Main { dev.howard.io.base.Input a; dev.howard.sparse.Rows b; }"))
                .contains("package dev.howard.io.base is not visible", "package dev.howard.sparse is not visible");
    }

    @Test
    void ioExportsOnlyItsApiToAll() {
        assertThat(descriptor("io").exports())
                .filteredOn(exported -> !exported.isQualified())
                .map(ModuleDescriptor.Exports::source)
                .containsExactlyInAnyOrder(
                        "dev.howard.io", "dev.howard.io.checkpoint", "dev.howard.io.code", "dev.howard.io.data");
    }

    @Test
    void theModulePathAndTheClassPathFindTheSameKernel() throws IOException {
        ModuleDescriptor.Provides service =
                descriptor("vector").provides().iterator().next();
        assertThat(descriptor("core").uses()).contains(service.service());
        assertThat(Files.readAllLines(Path.of("../vector/src/main/resources/META-INF/services", service.service())))
                .isEqualTo(service.providers());
    }

    private static ModuleDescriptor descriptor(String module) {
        return ModuleFinder.of(Path.of("..", module, "target/classes"))
                .find("dev.howard." + module)
                .orElseThrow()
                .descriptor();
    }

    /** Compiles a module whose one class has this source. */
    private String errorsOf(String main) throws IOException {
        StringWriter errors = new StringWriter();
        PrintWriter out = new PrintWriter(errors);
        ToolProvider.findFirst("javac")
                .orElseThrow()
                .run(
                        out,
                        out,
                        "--module-path=" + modulePath(),
                        "-d",
                        folder.resolve("classes").toString(),
                        Files.writeString(
                                        folder.resolve("module-info.java"),
                                        "module user { requires dev.howard.report; }")
                                .toString(),
                        Files.writeString(folder.resolve("Main.java"), main).toString());
        return errors.toString();
    }

    /** Without Spark, and without what only the tests use. */
    private static String modulePath() {
        return jars(entry -> !isParquet(entry)
                && !entry.toString()
                        .matches(".*\\b(spark.target|test-classes|org.junit|assertj|bytebuddy|archunit)\\b.*"));
    }

    private static boolean isParquet(Path entry) {
        return entry.getFileName().toString().startsWith("parquet-");
    }

    private static String jars(Predicate<Path> wanted) {
        return Stream.of(System.getProperty("java.class.path").split(File.pathSeparator))
                .map(Path::of)
                .filter(wanted)
                .map(Path::toString)
                .collect(joining(File.pathSeparator));
    }
}
