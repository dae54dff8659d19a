package dev.joingen.support.format;

import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a spec says of a CSV file.
 *
 * @param delimiter null to detect it, like {@code decimal}
 * @param nulls what stands for NULL, besides an empty cell
 * @param trim whether spaces around a cell are cut
 */
public record CsvOptions(
        @Nullable Character delimiter, @Nullable DecimalMark decimal, boolean header, List<String> nulls, boolean trim)
        implements Serializable {
    public CsvOptions(
            @Nullable Character delimiter, @Nullable DecimalMark decimal, boolean header, List<String> nulls) {
        this(delimiter, decimal, header, nulls, false);
    }
}
