package dev.howard.io.code;

import dev.howard.io.base.Input;
import dev.howard.model.ModelException;
import dev.howard.model.Problem;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.io.Reader;
import java.io.Serializable;
import java.io.StringWriter;
import java.io.Writer;
import java.lang.reflect.Modifier;
import java.net.URI;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.tools.Diagnostic;
import javax.tools.DiagnosticCollector;
import javax.tools.FileObject;
import javax.tools.ForwardingJavaFileManager;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileManager;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import javax.tools.ToolProvider;

/** Compiles one source file in memory, against the class path and the module path. Using the result runs the file's code. */
public final class SourceFile implements Serializable {
    static final String LOADER = "model";

    private static final long serialVersionUID = 1L;

    private final String path;
    private final TreeMap<String, byte[]> classes = new TreeMap<>();

    private SourceFile(Path file, Map<String, ByteArrayOutputStream> compiled) {
        path = file.toString();
        compiled.forEach((type, code) -> classes.put(type, code.toByteArray()));
    }

    /**
     * The file's classes, none of which has run yet.
     *
     * @throws ModelException if it does not compile
     */
    public static SourceFile of(Path file, Charset encoding) {
        return Input.from(file, () -> new SourceFile(file, compile(file, encoding, List.of())));
    }

    /** The same in Java 25, so that other machines can run it if this one has a newer JDK. */
    public static SourceFile portable(Path file, Charset encoding) {
        return Input.from(file, () -> new SourceFile(file, compile(file, encoding, List.of("--release", "25"))));
    }

    /**
     * A new instance of the file's one class that implements {@link Problem}.
     *
     * @throws ModelException if it has no such class
     */
    public Problem<?, ?> create() {
        try {
            return Problems.run(this::instantiate);
        } catch (ModelException e) {
            throw new ModelException(path + ": " + e.getMessage(), e);
        }
    }

    /** An application that a container such as Spark has loaded is not on the JVM's own class path. */
    private static String classPath() {
        Stream<URL> more = SourceFile.class.getClassLoader() instanceof URLClassLoader loader
                ? Arrays.stream(loader.getURLs())
                : Stream.empty();
        return Stream.concat(
                        Stream.of(System.getProperty("java.class.path")),
                        more.map(url -> URI.create(url.toString()).getPath()))
                .collect(Collectors.joining(File.pathSeparator));
    }

    /** Shows the compiler the modules that were loaded with this one, if it is a named module. */
    private static List<String> moduleOptions() {
        ModuleLayer layer = SourceFile.class.getModule().getLayer();
        String modulePath = layer == null
                ? ""
                : layer.configuration().modules().stream()
                        .flatMap(module -> module.reference().location().stream())
                        .filter(location -> location.getScheme().equals("file"))
                        .map(location -> Path.of(location).toString())
                        .collect(Collectors.joining(File.pathSeparator));
        return modulePath.isEmpty()
                ? List.of()
                : List.of("--module-path", modulePath, "--add-modules", "ALL-MODULE-PATH");
    }

    private static Map<String, ByteArrayOutputStream> compile(Path file, Charset encoding, List<String> more)
            throws IOException {
        JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
        if (compiler == null) {
            throw new ModelException("this Java has no compiler; install a JDK");
        }
        StringWriter text = new StringWriter();
        try (Reader reader = Input.text(file, encoding)) {
            reader.transferTo(text);
        }
        JavaFileObject source = new SimpleJavaFileObject(file.toUri(), JavaFileObject.Kind.SOURCE) {
            @Override
            public CharSequence getCharContent(boolean ignoreErrors) {
                return text.toString();
            }

            @Override
            public boolean isNameCompatible(String name, Kind kind) {
                return !name.endsWith("-info");
            }
        };
        Map<String, ByteArrayOutputStream> classes = new TreeMap<>();
        DiagnosticCollector<JavaFileObject> messages = new DiagnosticCollector<>();
        try (JavaFileManager files =
                new ForwardingJavaFileManager<>(compiler.getStandardFileManager(messages, null, null)) {
                    @Override
                    public JavaFileObject getJavaFileForOutput(
                            Location where, String name, JavaFileObject.Kind kind, FileObject sibling) {
                        return new SimpleJavaFileObject(URI.create("memory:/class"), kind) {
                            @Override
                            public OutputStream openOutputStream() {
                                return classes.computeIfAbsent(name, _ -> new ByteArrayOutputStream());
                            }
                        };
                    }
                }) {
            List<String> options = new ArrayList<>(more);
            options.addAll(List.of("-proc:none", "-sourcepath", "", "-Xmaxerrs", "20", "-classpath", classPath()));
            options.addAll(moduleOptions());
            if (!compiler.getTask(Writer.nullWriter(), files, messages, options, List.of(), List.of(source))
                    .call()) {
                throw new ModelException("it does not compile\n"
                        + messages.getDiagnostics().stream()
                                .filter(message -> message.getKind() == Diagnostic.Kind.ERROR)
                                .map(Object::toString)
                                .collect(Collectors.joining("\n")));
            }
        }
        return classes;
    }

    private Problem<?, ?> instantiate() throws ReflectiveOperationException {
        ClassLoader loader = new ClassLoader(LOADER, SourceFile.class.getClassLoader()) {
            @Override
            protected Class<?> findClass(String name) throws ClassNotFoundException {
                byte[] code = classes.get(name);
                return code == null ? super.findClass(name) : defineClass(name, code, 0, code.length);
            }
        };
        List<Class<?>> found = new ArrayList<>();
        for (String name : classes.keySet()) {
            Class<?> type = loader.loadClass(name);
            if (Problem.class.isAssignableFrom(type) && !Modifier.isAbstract(type.getModifiers())) {
                found.add(type);
            }
        }
        if (found.size() != 1) {
            throw new ModelException("it needs exactly one class that implements " + Problem.class.getName()
                    + "; start from: howard examples inventory --source");
        }
        var constructor = found.get(0).getDeclaredConstructor();
        constructor.setAccessible(true);
        return (Problem<?, ?>) constructor.newInstance();
    }
}
