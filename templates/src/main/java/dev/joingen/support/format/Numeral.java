package dev.joingen.support.format;

/** A JSON number, as it is written, so that no digit is lost before its type is known. */
public record Numeral(String text) {
    @Override
    public String toString() {
        return text;
    }
}
