package dev.howard.language.prism;

import dev.howard.io.base.Numerals;
import dev.howard.language.expression.Place;

/** A word, a number, a symbol, or a name without its quotes. */
record Token(Kind kind, String text, Place place) {
    enum Kind {
        WORD,
        NUMBER,
        QUOTED,
        SYMBOL,
        END
    }

    /** Whether it is a word or a symbol that is written so. */
    boolean is(String written) {
        return kind != Kind.QUOTED && text.equals(written);
    }

    @Override
    public String toString() {
        return kind == Kind.END ? "the end" : kind == Kind.QUOTED ? '"' + text + '"' : Numerals.quote(text);
    }
}
