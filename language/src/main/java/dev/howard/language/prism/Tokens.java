package dev.howard.language.prism;

import dev.howard.language.expression.Place;
import dev.howard.language.prism.Token.Kind;
import dev.howard.model.ModelException;
import java.util.List;

/** A place in some tokens. Past their end, it sees the token that follows them as the end. */
final class Tokens {
    private final List<Token> all;
    private final int end;
    private int at;

    private Tokens(List<Token> all, int at, int end) {
        this.all = all;
        this.at = at;
        this.end = end;
    }

    static Tokens of(String text, String source) {
        List<Token> all = Lexer.of(text, source);
        return new Tokens(all, 0, all.size() - 1);
    }

    /** Another at the same place, which moves by itself. */
    Tokens copy() {
        return new Tokens(all, at, end);
    }

    /** Those from an earlier copy up to here. */
    Tokens since(Tokens earlier) {
        return new Tokens(all, earlier.at, at);
    }

    /** Those before the next with some text, which is passed too. */
    Tokens through(String closing) {
        Tokens start = copy();
        while (!peek().is(closing)) {
            if (atEnd()) {
                throw start.place().fault("this has no closing " + closing);
            }
            at++;
        }
        Tokens inside = since(start);
        at++;
        return inside;
    }

    int left() {
        return end - at;
    }

    boolean atEnd() {
        return at >= end;
    }

    Token peek() {
        return peek(0);
    }

    Token peek(int ahead) {
        return at + ahead < end
                ? all.get(at + ahead)
                : new Token(Kind.END, "", all.get(end).place());
    }

    Place place() {
        return peek().place();
    }

    Token next() {
        Token token = peek();
        at = Math.min(end, at + 1);
        return token;
    }

    /** Passes the next, if it is written so. */
    boolean take(String written) {
        boolean found = peek().is(written);
        at += found ? 1 : 0;
        return found;
    }

    void expect(String written) {
        if (!take(written)) {
            throw unexpected("'" + written + "'");
        }
    }

    Token expect(Kind kind, String description) {
        if (peek().kind() != kind) {
            throw unexpected(description);
        }
        return next();
    }

    Token name() {
        return expect(Kind.WORD, "a name");
    }

    void expectEnd() {
        if (!atEnd()) {
            throw unexpected(all.get(end).toString());
        }
    }

    ModelException unexpected(String wanted) {
        return peek().is("U") || peek().is("W") || peek().is("R")
                ? place().unsupported(ExpressionParser.LTL)
                : place().fault("expected " + wanted + ", but found " + all.get(at));
    }

    /** What is left, about as it was written. */
    String text() {
        StringBuilder text = new StringBuilder();
        for (int k = at, column = 0; k < end; k++) {
            Token token = all.get(k);
            String written = token.kind() == Kind.QUOTED ? token.toString() : token.text();
            text.append(k == at || token.place().column() == column ? "" : " ").append(written);
            column = token.place().column() + written.length();
        }
        return text.toString();
    }
}
