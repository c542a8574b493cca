package dev.howard.language.prism;

import dev.howard.io.base.Numerals;
import dev.howard.language.expression.Place;
import dev.howard.language.prism.Token.Kind;
import java.util.ArrayList;
import java.util.List;

/** Cuts text into tokens. */
final class Lexer {
    /** The longer ones come first. */
    private static final List<String> LONG_SYMBOLS = List.of("<=>", "=>", "->", "<=", ">=", "!=", "..");

    private static final String SHORT_SYMBOLS = "+-*/^=<>!&|?:;,'()[]{}";

    private final String text;
    private final String source;
    private final List<Token> tokens = new ArrayList<>();
    private int at;
    private int line = 1;
    private int lineStart;

    private Lexer(String text, String source) {
        this.text = text;
        this.source = source;
    }

    /** The last is the end. */
    static List<Token> of(String text, String source) {
        Lexer lexer = new Lexer(text, source);
        for (lexer.skipSpace(); lexer.at < text.length(); lexer.skipSpace()) {
            lexer.readToken();
        }
        lexer.tokens.add(new Token(Kind.END, "", lexer.place()));
        return lexer.tokens;
    }

    private void skipSpace() {
        while (at < text.length()) {
            if (text.startsWith("//", at)) {
                while (at < text.length() && !isLineEnd()) {
                    at++;
                }
            } else if (text.startsWith("/*", at)) {
                int end = text.indexOf("*/", at + 2);
                place().require(end >= 0, "this comment has no end; add */");
                while (at < end + 2) {
                    advance();
                }
            } else if (Character.isWhitespace(peek(0)) || Character.isSpaceChar(peek(0))) {
                advance();
            } else {
                return;
            }
        }
    }

    private boolean isLineEnd() {
        return peek(0) == '\n' || (peek(0) == '\r' && peek(1) != '\n');
    }

    private void advance() {
        if (isLineEnd()) {
            line++;
            lineStart = at + 1;
        }
        at++;
    }

    private void readToken() {
        Place place = place();
        int from = at;
        Kind kind;
        if (isLetter(peek(0))) {
            kind = Kind.WORD;
            while (isLetter(peek(0)) || isDigit(peek(0))) {
                at++;
            }
        } else if (isDigit(peek(0)) || (peek(0) == '.' && isDigit(peek(1)))) {
            kind = Kind.NUMBER;
            skipNumber();
        } else if (peek(0) == '"') {
            kind = Kind.QUOTED;
            do {
                at++;
                place.require(at < text.length() && !isLineEnd(), "this name has no closing quote");
            } while (peek(0) != '"');
            at++;
        } else {
            kind = Kind.SYMBOL;
            at += symbolLength(place);
        }
        int quotes = kind == Kind.QUOTED ? 1 : 0;
        tokens.add(new Token(kind, text.substring(from + quotes, at - quotes), place));
    }

    private int symbolLength(Place place) {
        for (String symbol : LONG_SYMBOLS) {
            if (text.startsWith(symbol, at)) {
                return symbol.length();
            }
        }
        if (SHORT_SYMBOLS.indexOf(peek(0)) < 0) {
            throw place.fault("the character " + Numerals.quote(Character.toString(text.codePointAt(at)))
                    + " has no meaning here");
        }
        return 1;
    }

    private void skipNumber() {
        skipDigits();
        if (peek(0) == '.' && isDigit(peek(1))) {
            at++;
            skipDigits();
        }
        int sign = peek(1) == '-' || peek(1) == '+' ? 1 : 0;
        if ((peek(0) == 'e' || peek(0) == 'E') && isDigit(peek(1 + sign))) {
            at += 1 + sign;
            skipDigits();
        }
    }

    private void skipDigits() {
        while (isDigit(peek(0))) {
            at++;
        }
    }

    private char peek(int ahead) {
        return at + ahead < text.length() ? text.charAt(at + ahead) : 0;
    }

    private Place place() {
        return new Place(source, line, at - lineStart + 1);
    }

    private static boolean isLetter(char character) {
        return Character.isLetter(character) || character == '_';
    }

    private static boolean isDigit(char character) {
        return character >= '0' && character <= '9';
    }
}
