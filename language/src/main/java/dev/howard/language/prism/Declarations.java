package dev.howard.language.prism;

import dev.howard.language.expression.Expr;
import dev.howard.language.expression.Type;
import dev.howard.language.program.GivenConstants;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Reads the constants, formulas and labels that both models and files of properties have. */
final class Declarations {
    /** The names, in order. */
    final List<Token> labels = new ArrayList<>();

    private final List<Token> defined = new ArrayList<>();
    private final Scope scope;
    private final GivenConstants given;

    Declarations(Scope scope, GivenConstants given) {
        this.scope = scope;
        this.given = given;
    }

    /** Reads one, if one comes next. */
    boolean read(Tokens tokens) {
        if (tokens.peek().is("const")
                || tokens.peek().is("rate")
                || tokens.peek().is("prob")) {
            constant(tokens.through(";"));
        } else if (tokens.take("formula")) {
            defined.add(tokens.name());
            tokens.expect("=");
            scope.formula(defined.getLast(), tokens.through(";"));
        } else if (tokens.take("label")) {
            Token name = tokens.expect(Token.Kind.QUOTED, "a name in double quotes");
            tokens.expect("=");
            Tokens body = tokens.through(";");
            scope.label(name.text(), name.place(), () -> whole(body, Type.BOOL));
            labels.add(name);
        } else {
            return false;
        }
        return true;
    }

    /** Finds the faults of those that nothing uses. */
    void check() {
        defined.forEach(name -> scope.find(name, Map.of()));
    }

    private void constant(Tokens tokens) {
        tokens.take("const");
        Type type = tokens.take("bool")
                ? Type.BOOL
                : tokens.take("double") || tokens.take("rate") || tokens.take("prob") ? Type.REAL : Type.INT;
        tokens.take("int");
        Token name = tokens.name();
        boolean hasValue = tokens.take("=");
        given.declare(name.text(), hasValue, name.place());
        if (hasValue) {
            defined.add(name);
            scope.define(
                    name.text(),
                    name.place(),
                    () -> Expr.constant(type, whole(tokens, type).constant(name.place())));
        } else {
            tokens.expectEnd();
            scope.define(name.text(), name.place(), () -> given.value(name.text(), type, name.place()));
        }
    }

    private Expr whole(Tokens body, Type type) {
        return new ExpressionParser(body.copy(), scope, Map.of()).whole().as(type, body.place());
    }
}
