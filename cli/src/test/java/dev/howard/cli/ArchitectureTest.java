package dev.howard.cli;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.Collection;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Holds the order of docs/architecture.md. It is here because only this module sees all the others. */
final class ArchitectureTest {
    private static final List<String> CORE = List.of(
            "sparse",
            "model",
            "store",
            "method",
            "run",
            "graph",
            "evaluate",
            "certify",
            "operator",
            "iterate",
            "criteria",
            "block",
            "solve",
            "session",
            "budget",
            "analyze");
    private static final List<String> IO = List.of(
            "io.base",
            "io.text",
            "io.data",
            "io.table",
            "io.json",
            "io.npz",
            "io.matlab",
            "io.cassandra",
            "io.checker",
            "io.code",
            "io.checkpoint",
            "io.remote",
            "io");
    private static final List<String> LANGUAGE = List.of(
            "language.expression",
            "language.program",
            "language.prism",
            "language.jani",
            "language.explore",
            "language");

    private static final List<String> EXAMPLES = List.of("laws", "examples");
    private static final List<String> ALL = join(
            CORE, List.of("vector", "verify"), IO, LANGUAGE, EXAMPLES, List.of("report", "bridge", "spark", "cli"));

    /** A public type and its implementation refer to each other, so their packages are one layer. */
    private static final List<List<String>> SHARED_LAYERS =
            List.of(List.of("model", "store"), List.of("solve", "session", "budget"));

    private static final List<String> CORE_API = List.of("model", "method", "solve", "analyze");
    private static final List<String> IO_API = List.of("io", "io.data", "io.code", "io.checkpoint");

    private static final JavaClasses CLASSES = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .importPackages("dev.howard");

    @Test
    void everyPackageHasAPlaceInTheOrder() {
        classes().should().resideInAnyPackage(named(ALL)).check(CLASSES);
    }

    @Test
    void eachPackageUsesOnlyThoseBeforeIt() {
        for (int place = 0; place < ALL.size(); place++) {
            String name = ALL.get(place);
            List<String> layer = SHARED_LAYERS.stream()
                    .filter(names -> names.contains(name))
                    .findFirst()
                    .orElse(List.of(name));
            assertUseOnly(layer, ALL.subList(0, place));
        }
    }

    @Test
    void otherModulesUseTheApiAndAtMostTheArraysOfAModel() {
        assertUseOnly(List.of("vector"), List.of("sparse"));
        assertUseOnly(IO, join(CORE_API, List.of("sparse", "store")));
        assertUseOnly(LANGUAGE, join(CORE_API, IO, List.of("sparse", "store")));
        assertUseOnly(EXAMPLES, CORE_API);
        assertUseOnly(List.of("report"), join(CORE_API, IO));
        assertUseOnly(
                List.of("bridge"), join(CORE_API, IO, EXAMPLES, List.of("store", "language", "report", "verify")));
        assertUseOnly(List.of("spark"), join(CORE, IO));
        assertUseOnly(
                List.of("cli"),
                join(CORE_API, IO_API, EXAMPLES, List.of("io.text", "io.remote", "language", "report", "verify")));
    }

    @Test
    void theProofsRestOnTheKernelAlone() {
        assertUseOnly(List.of("certify"), List.of("sparse"));
    }

    @Test
    void theVerifierSeesOnlyThePublicModel() {
        assertUseOnly(List.of("verify"), List.of("model"));
    }

    @Test
    void coreNeedsNoLibrary() {
        classes()
                .that()
                .resideInAnyPackage(named(CORE))
                .should()
                .onlyDependOnClassesThat()
                .resideInAnyPackage("dev.howard..", "java..", "org.jspecify..", "")
                .check(CLASSES);
    }

    private static void assertUseOnly(List<String> users, List<String> allowed) {
        List<String> others = ALL.stream()
                .filter(name -> !users.contains(name) && !allowed.contains(name))
                .toList();
        noClasses()
                .that()
                .resideInAnyPackage(named(users))
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(named(others))
                .allowEmptyShould(true)
                .check(CLASSES);
    }

    private static String[] named(List<String> packages) {
        return packages.stream().map(name -> "dev.howard." + name).toArray(String[]::new);
    }

    @SafeVarargs
    private static List<String> join(List<String>... lists) {
        return Stream.of(lists).flatMap(Collection::stream).toList();
    }
}
