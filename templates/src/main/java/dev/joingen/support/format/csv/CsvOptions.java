package dev.joingen.support.format.csv;

import dev.joingen.support.JobException;
import dev.joingen.support.format.DecimalMark;
import java.io.Serializable;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What a spec says of a CSV file.
 *
 * @param delimiter null to detect it, like {@code decimal}
 * @param nulls what stands for NULL, besides an empty cell
 * @param trim whether spaces around a cell are cut; null cuts only one that the header has after every delimiter too
 */
public record CsvOptions(
        @Nullable Character delimiter,
        @Nullable DecimalMark decimal,
        boolean header,
        List<String> nulls,
        @Nullable Boolean trim)
        implements Serializable {
    /** What R, spreadsheets and databases write for NULL. None is read so unless the spec says it. */
    public static final Set<String> USUAL_NULLS = Set.of("NA", "N/A", "NULL", "null", "\\N", "-");

    public CsvOptions(
            @Nullable Character delimiter, @Nullable DecimalMark decimal, boolean header, List<String> nulls) {
        this(delimiter, decimal, header, nulls, null);
    }

    boolean trims() {
        return trim != null && trim;
    }

    /** A tab can also be written as the word, or as a backslash and a t. */
    static char parseDelimiter(String text) {
        String character = text.equals("tab") || text.equals("\\t") ? "\t" : text;
        if (character.length() != 1 || "\"\r\n".contains(character)) {
            throw new JobException("delimiter of a CSV file must be one character");
        }
        return character.charAt(0);
    }
}
