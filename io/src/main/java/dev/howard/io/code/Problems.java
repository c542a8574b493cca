package dev.howard.io.code;

import dev.howard.io.base.Numerals;
import dev.howard.io.base.TextIndex;
import dev.howard.io.data.Model;
import dev.howard.io.data.Variables;
import dev.howard.model.Mdp;
import dev.howard.model.ModelException;
import dev.howard.model.Objective;
import dev.howard.model.Problem;
import dev.howard.store.IndexedList;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.RecordComponent;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Turns a model written as code into one with text for names. */
public final class Problems {
    private Problems() {}

    /** The parameters of a problem, which are its public fields, with their present values. */
    public static Map<String, String> parameters(Problem<?, ?> problem) {
        Map<String, String> values = new LinkedHashMap<>();
        for (Field field : fields(problem)) {
            Object value = run(() -> field.get(problem));
            values.put(
                    field.getName(), value instanceof Double number ? Numerals.format(number) : String.valueOf(value));
        }
        return values;
    }

    /**
     * Sets parameters, and builds the model.
     *
     * @throws ModelException if a setting does not fit, or the problem's code fails
     */
    public static Model build(Problem<?, ?> problem, Map<String, String> settings) {
        settings.forEach((name, value) -> set(problem, name, value));
        return run(() -> named(problem.mdp(), problem.objective()));
    }

    /** Runs the user's code, whose faults are told with the line that they come from. */
    static <T> T run(Callable<T> code) {
        try {
            return code.call();
        } catch (ModelException e) {
            throw e;
        } catch (Exception | StackOverflowError | LinkageError | AssertionError e) {
            Throwable cause = Objects.requireNonNullElse(e.getCause(), e);
            throw blame(cause).orElseGet(() -> new ModelException("the model's code failed: " + cause, e));
        }
    }

    /** The fault of a source file's code, if that is where a failure or its cause comes from. */
    public static Optional<ModelException> blame(Throwable failure) {
        return Arrays.stream(failure.getStackTrace())
                .filter(frame -> SourceFile.LOADER.equals(frame.getClassLoaderName()))
                .findFirst()
                .map(frame -> new ModelException(
                        "the model's code failed at line " + frame.getLineNumber() + ": " + failure, failure))
                .or(() -> Optional.ofNullable(failure.getCause()).flatMap(Problems::blame));
    }

    private static List<Field> fields(Problem<?, ?> problem) {
        return Arrays.stream(problem.getClass().getFields())
                .filter(field ->
                        (field.getModifiers() & (Modifier.STATIC | Modifier.FINAL)) == 0 && field.trySetAccessible())
                .toList();
    }

    private static void set(Problem<?, ?> problem, String name, String value) {
        Field field = fields(problem).stream()
                .filter(candidate -> candidate.getName().equalsIgnoreCase(name.replaceAll("[-_]", ""))
                        || candidate.getName().equals(name))
                .findFirst()
                .orElseThrow(() -> new ModelException(
                        "there is no parameter '" + name + "'; the parameters are " + parameters(problem)));
        try {
            field.set(problem, parse(field.getType(), value));
        } catch (IllegalArgumentException | IllegalAccessException e) {
            throw new ModelException(
                    "the parameter " + name + " is of type " + field.getType().getSimpleName()
                            + ", and cannot be set to '" + value + "'",
                    e);
        }
    }

    /** What cannot be parsed is returned as text, which only a field of strings accepts. */
    private static Object parse(Class<?> type, String value) {
        if (type.isEnum()) {
            return Arrays.<Object>stream(type.getEnumConstants())
                    .filter(constant -> constant.toString().equalsIgnoreCase(value))
                    .findFirst()
                    .orElse(value);
        }
        return switch (type.getSimpleName()) {
            case "int", "Integer" -> Integer.valueOf(value);
            case "long", "Long" -> Long.valueOf(value);
            case "double", "Double" -> Double.valueOf(new Numerals().parse(value));
            case "boolean", "Boolean" -> value.matches("true|false") ? Boolean.valueOf(value) : value;
            default -> value;
        };
    }

    private static Model named(Mdp<?, ?> mdp, Objective objective) {
        List<?> states = mdp.states();
        Class<?> type = states.get(0).getClass();
        Variables variables = Variables.NONE;
        if (type.isRecord()
                && type.getRecordComponents().length > 0
                && states.stream().allMatch(type::isInstance)) {
            List<Method> accessors = Arrays.stream(type.getRecordComponents())
                    .map(RecordComponent::getAccessor)
                    .toList();
            accessors.forEach(Method::trySetAccessible);
            variables = new Variables(
                    accessors.stream().map(Method::getName).toList(),
                    state -> accessors.stream()
                            .map(part -> describe(run(() -> part.invoke(states.get(state)))))
                            .toList());
        }
        // A record that does not say how it is written is written by its parts alone.
        boolean byParts =
                !variables.names().isEmpty() && states.get(0).toString().startsWith(type.getSimpleName() + "[");
        IntFunction<List<String>> parts = variables.values();
        IntFunction<String> name = state ->
                byParts ? Variables.join(parts.apply(state)) : states.get(state).toString();
        Mdp<String, String> named = mdp.renamed(
                mdp.isStored() ? names(states.size(), name) : lazyNames(states.size(), name), Object::toString);
        Objective stated = objective.on(mdp);
        boolean costs = stated.minimize() || (stated.criterion() == Objective.Criterion.REACH && mdp.hasCosts());
        return new Model(named, Optional.of(stated), costs, variables, List.of());
    }

    private static String describe(@Nullable Object part) {
        return part instanceof List<?> list
                ? list.stream().map(String::valueOf).collect(Collectors.joining(" ", "[", "]"))
                : String.valueOf(part);
    }

    /** Keeps no names until one is looked up. */
    private static List<String> lazyNames(int count, IntFunction<String> name) {
        Map<Integer, List<String>> index = new ConcurrentHashMap<>();
        return new IndexedList<>(
                () -> count,
                name,
                wanted -> index.computeIfAbsent(count, all -> names(all, name)).indexOf(wanted));
    }

    private static List<String> names(int count, IntFunction<String> name) {
        TextIndex names = new TextIndex();
        for (int k = 0; k < count; k++) {
            if (names.add(name.apply(k)) != k) {
                throw new ModelException("two states are both written '" + name.apply(k)
                        + "'; give them a toString that tells them apart");
            }
        }
        return names.list();
    }
}
