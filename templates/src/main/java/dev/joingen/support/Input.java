package dev.joingen.support;

import dev.joingen.support.serial.RowSerializer;
import java.io.Serializable;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.jspecify.annotations.Nullable;

/** An input's name, the type of its rows, and which of them take part. */
public interface Input<I> extends Serializable {
    String name();

    TypeInformation<I> type();

    RowSerializer<I> rows();

    /** Whether the row passes the input's filter. */
    default boolean accepts(I row) {
        return true;
    }

    /** The row's event time in milliseconds, or {@link Long#MIN_VALUE} if it has none. */
    default long millis(I row) {
        return Long.MIN_VALUE;
    }

    /** What the row lacks to take part in the join, or null if nothing. It matters if the row passes the filter. */
    default @Nullable String problem(I row) {
        return null;
    }
}
