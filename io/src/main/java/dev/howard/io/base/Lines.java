package dev.howard.io.base;

import dev.howard.model.ModelException;
import java.io.BufferedReader;
import java.io.Closeable;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Path;

/** The lines of a text file, split into words. It knows where it is, for messages. */
public final class Lines implements Closeable {
    private final BufferedReader reader;
    private final Numerals numerals = new Numerals();
    private String text = "";
    private String raw = "";
    private char[] digits = new char[32];
    private int number;
    private int at;

    public Lines(Path file, Charset encoding) throws IOException {
        this(Input.text(file, encoding));
    }

    public Lines(BufferedReader reader) {
        this.reader = reader;
    }

    /** Moves to the next line that is not blank. */
    public boolean next() throws IOException {
        for (String line = reader.readLine(); line != null; line = reader.readLine()) {
            number++;
            raw = line;
            text = line.strip();
            at = 0;
            if (!text.isEmpty()) {
                return true;
            }
        }
        text = "";
        at = 0;
        return false;
    }

    /** Moves to the next line that is neither blank nor a comment. */
    public boolean next(String comment) throws IOException {
        while (next()) {
            if (!text.startsWith(comment)) {
                return true;
            }
        }
        return false;
    }

    public int number() {
        return number;
    }

    /** The whole line, with the spaces round it. */
    public String raw() {
        return raw;
    }

    /** What is left of the line. */
    public String rest() {
        return text.substring(at).strip();
    }

    public void skipRest() {
        at = text.length();
    }

    /** The first character of the next word, or 0 at the end of the line. */
    public char peek() {
        while (at < text.length() && text.charAt(at) <= ' ') {
            at++;
        }
        return at < text.length() ? text.charAt(at) : 0;
    }

    /** The next word, empty at the end of the line. A colon is a word of its own. */
    public String word() {
        int from = skipWord();
        return text.substring(from, at);
    }

    /** The text up to a character, or up to the end of the line. A space stands for any kind of space. */
    public String until(char stop) {
        peek();
        int from = at;
        while (at < text.length() && (char) Math.max(text.charAt(at), ' ') != stop) {
            at++;
        }
        return text.substring(from, at).strip();
    }

    /** Moves past the next word, and says whether it was a colon. */
    public boolean colon() {
        return skipWord() < at && text.charAt(at - 1) == ':';
    }

    /** Returns where the word began. */
    private int skipWord() {
        boolean colon = peek() == ':';
        int from = at;
        int end = from;
        while (end < text.length() && text.charAt(end) > ' ' && text.charAt(end) != ':') {
            end++;
        }
        at = end + (colon ? 1 : 0);
        return from;
    }

    /** What stands between the next character and a closing one. */
    public String enclosed(char closing) {
        int end = text.indexOf(closing, at + 1);
        if (end < 0) {
            throw fault("a closing " + closing + " is missing");
        }
        String inside = text.substring(at + 1, end);
        at = end + 1;
        return inside;
    }

    /** Passes the character that {@link #peek} gave. */
    public void skip() {
        at++;
    }

    /** The next word, as a whole number from 0 and below a limit. */
    public int index(String what, long limit) {
        int from = skipWord();
        int index = Numerals.index(text, from, at);
        if (index < 0 || index >= limit) {
            throw fault("the " + what + " is " + Numerals.quote(text.substring(from, at))
                    + ", but must be a whole number from 0 and below " + limit);
        }
        return index;
    }

    /** The next word, as a number. */
    public double real() {
        int from = skipWord();
        return real(text, from, at);
    }

    /** What is left of the line, as a number. */
    public double restAsReal() {
        peek();
        return real(text, at, text.length());
    }

    public double real(String word) {
        return real(word, 0, word.length());
    }

    private double real(String source, int from, int to) {
        digits = to - from <= digits.length ? digits : new char[to - from];
        source.getChars(from, to, digits, 0);
        try {
            return numerals.parse(digits, 0, to - from);
        } catch (Numerals.Underflow e) {
            throw fault(String.valueOf(e.getMessage()));
        } catch (NumberFormatException e) {
            throw fault(
                    source.startsWith("[", from)
                            ? "howard takes an interval only for a probability"
                            : Numerals.quote(source.substring(from, to)) + " is not a number");
        }
    }

    /** The decimal places of the number last read. */
    public int places() {
        return numerals.places();
    }

    public void require(boolean condition, String problem) {
        if (!condition) {
            throw fault(problem);
        }
    }

    public ModelException fault(String problem) {
        return new ModelException("line " + number + ": " + problem);
    }

    @Override
    public void close() throws IOException {
        reader.close();
    }
}
