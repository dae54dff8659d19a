package dev.joingen.support.format;

import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a spec says of a CSV file.
 *
 * @param delimiter null to detect it, like {@code decimal}
 * @param nulls what stands for NULL, besides an empty cell
 */
public record CsvOptions(
        @Nullable Character delimiter, @Nullable DecimalMark decimal, boolean header, List<String> nulls)
        implements Serializable {}
