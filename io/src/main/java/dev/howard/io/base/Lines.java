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
    private int number;
    private int at;

    public Lines(Path file, Charset encoding) throws IOException {
        reader = Input.text(file, encoding);
    }

    /** Moves to the next line that is not blank. */
    public boolean next() throws IOException {
        for (String line = reader.readLine(); line != null; line = reader.readLine()) {
            number++;
            text = line.strip();
            at = 0;
            if (!text.isEmpty()) {
                return true;
            }
        }
        text = "";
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

    /** What is left of the line. */
    public String rest() {
        return text.substring(Math.min(at, text.length())).strip();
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
        boolean colon = peek() == ':';
        int from = Math.min(at, text.length());
        while (at < text.length() && text.charAt(at) > ' ' && text.charAt(at) != ':') {
            at++;
        }
        at += colon ? 1 : 0;
        return text.substring(from, Math.min(at, text.length()));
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

    /** The next word, as a whole number from 0 and below a limit. */
    public int index(String what, long limit) {
        String word = word();
        int index = Numerals.index(word);
        if (index < 0 || index >= limit) {
            throw fault("the " + what + " is " + Numerals.quote(word) + ", but must be a whole number from 0 and below "
                    + limit);
        }
        return index;
    }

    public double real(String word) {
        try {
            return numerals.parse(word);
        } catch (NumberFormatException e) {
            throw fault(
                    word.startsWith("[")
                            ? "howard does not solve interval models"
                            : Numerals.quote(word) + " is not a number");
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
