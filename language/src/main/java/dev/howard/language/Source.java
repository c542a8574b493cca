package dev.howard.language;

import dev.howard.io.base.Input;
import dev.howard.io.base.Numerals;
import dev.howard.language.expression.Expr;
import dev.howard.language.expression.Place;
import dev.howard.language.jani.JaniModel;
import dev.howard.language.prism.PrismModel;
import dev.howard.language.prism.PropertyFile;
import dev.howard.language.prism.Scope;
import dev.howard.language.program.GivenConstants;
import dev.howard.language.program.Program;
import dev.howard.language.program.Property;
import dev.howard.model.Mdp;
import dev.howard.model.ModelException;
import java.io.Reader;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A model's text and its properties, read and checked.
 *
 * @param properties by name, or else by their text. Each is read when it is asked for
 */
record Source(Program program, Scope scope, Map<String, Supplier<Property>> properties) {
    private static final int MAX_CHARS = 32 << 20;

    static Source read(Path file, @Nullable Path propertyFile, Map<String, String> constants, Charset encoding) {
        Scope scope = new Scope();
        scope.label(Mdp.START, Place.NONE, () -> Program.INITIAL);
        scope.label(Labelling.DEADLOCK, Place.NONE, () -> Program.DEADLOCK);
        GivenConstants given = new GivenConstants(constants);
        Map<String, Supplier<Property>> properties = new LinkedHashMap<>();
        Program program;
        if (Input.extension(file).equals("jani")) {
            JaniModel model = new JaniModel(text(file, encoding), file.toString(), scope, given);
            program = model.program;
            properties.putAll(model.properties);
        } else {
            program = PrismModel.read(text(file, encoding), file.toString(), scope, given);
        }
        if (propertyFile != null) {
            properties =
                    PropertyFile.read(text(propertyFile, encoding), propertyFile.toString(), program, scope, given);
            ModelException.require(
                    !properties.isEmpty(), propertyFile + " has no property; write one, or leave the file out");
        }
        given.requireAllDeclared();
        return new Source(program, scope, properties);
    }

    private static String text(Path file, Charset encoding) {
        return Input.from(file, () -> {
            try (Reader reader = Input.text(file, encoding)) {
                StringBuilder text = new StringBuilder();
                char[] buffer = new char[1 << 14];
                for (int count = reader.read(buffer); count >= 0; count = reader.read(buffer)) {
                    ModelException.require(
                            text.append(buffer, 0, count).length() <= MAX_CHARS,
                            "the text may have 32 million characters at most; give so large a model as a table, or as UMB");
                }
                return text.toString();
            }
        });
    }

    /** By its name, or else from its text. */
    Property property(String wanted) {
        Supplier<Property> named = properties.get(wanted);
        if (named != null) {
            return named.get();
        }
        if (wanted.indexOf('[') < 0) {
            throw new ModelException("there is no property " + Numerals.quote(wanted) + "; "
                    + (properties.isEmpty()
                            ? "name their file with --properties"
                            : "there are " + String.join(", ", properties.keySet()))
                    + ", or write one such as 'Pmax=? [ F x=1 ]'");
        }
        return PropertyFile.parse(wanted, "--property", program, scope);
    }

    /** A label, or else an expression. */
    Expr condition(String text) {
        Expr label = program.labels().get(text);
        return label != null ? label : scope.condition(text, Numerals.quote(text));
    }
}
