package dev.howard.solve;

import static org.assertj.core.api.Assertions.assertThat;

import dev.howard.model.Mdp;
import dev.howard.store.IndexedMdp;
import java.io.IOException;
import java.lang.module.ModuleDescriptor;
import java.lang.module.ModuleFinder;
import java.lang.reflect.Field;
import java.lang.reflect.Member;
import java.lang.reflect.Modifier;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Walks all that the module exports to everyone. */
final class PublicApiTest {
    private static final Set<String> API =
            Set.of("dev.howard.model", "dev.howard.method", "dev.howard.solve", "dev.howard.analyze");
    private static final Pattern PACKAGE = Pattern.compile("dev\\.howard\\.[a-z]+");

    @Test
    void onlyTheApiIsExportedToEveryone() throws URISyntaxException {
        Set<String> exported = ModuleFinder.of(classes()).findAll().stream()
                .flatMap(module -> module.descriptor().exports().stream())
                .filter(export -> !export.isQualified())
                .map(ModuleDescriptor.Exports::source)
                .collect(Collectors.toSet());
        assertThat(exported).isEqualTo(API);
    }

    @Test
    void theApiNamesNoInternalTypeAndHasNoFieldToWrite() throws Exception {
        List<Class<?>> types = new ArrayList<>();
        for (String name : API) {
            types.addAll(typesOf(name));
        }
        assertThat(types).contains(Mdp.class, Solution.Entry.class);
        assertThat(types.stream().flatMap(PublicApiTest::leaks)).isEmpty();
    }

    @Test
    void theWalkFindsWhatAnInternalClassHandsOut() {
        assertThat(leaks(IndexedMdp.class)).anyMatch(signature -> signature.endsWith("choices()"));
    }

    private static Stream<String> leaks(Class<?> type) {
        List<String> signatures = new ArrayList<>(List.of(type.toGenericString() + " extends "
                + type.getGenericSuperclass() + Arrays.toString(type.getGenericInterfaces())));
        visible(type.getDeclaredConstructors()).forEach(each -> signatures.add(each.toGenericString()));
        visible(type.getDeclaredMethods()).forEach(each -> signatures.add(each.toGenericString()));
        visible(type.getDeclaredFields()).forEach(each -> signatures.add(each.toGenericString()));
        Stream<String> internal = signatures.stream()
                .filter(signature ->
                        PACKAGE.matcher(signature).results().anyMatch(found -> !API.contains(found.group())));
        Stream<String> writable = visible(type.getDeclaredFields())
                .filter(field -> !Modifier.isFinal(field.getModifiers())
                        || field.getType().isArray())
                .map(Field::toString);
        return Stream.concat(internal, writable);
    }

    private static <M extends Member> Stream<M> visible(M[] members) {
        return Arrays.stream(members).filter(member -> isVisible(member.getModifiers()));
    }

    private static boolean isVisible(int modifiers) {
        return Modifier.isPublic(modifiers) || Modifier.isProtected(modifiers);
    }

    private static List<Class<?>> typesOf(String name) throws IOException, URISyntaxException, ClassNotFoundException {
        List<Class<?>> types = new ArrayList<>();
        try (Stream<Path> files = Files.list(classes().resolve(name.replace('.', '/')))) {
            for (Path file : files.toList()) {
                types.add(
                        Class.forName(name + "." + file.getFileName().toString().replace(".class", "")));
            }
        }
        types.removeIf(type -> !isVisible(type.getModifiers()));
        return types;
    }

    private static Path classes() throws URISyntaxException {
        return Path.of(
                Mdp.class.getProtectionDomain().getCodeSource().getLocation().toURI());
    }
}
