package dev.joingen.support.operator.aggregate;

import dev.joingen.support.serial.RowSerializer;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What generated code says of an {@code over}: the order of a group's rows, and what a row gives with its frame. */
public interface FrameLogic<I, K, A, O> extends Accumulating<I, K, A, O> {
    RowSerializer<I> rowSerializer();

    /** Orders the rows of one millisecond. It is null where only their arrival does. */
    default @Nullable Comparator<I> order() {
        return null;
    }

    /** Whether a result has a {@code LAG} or a {@code ROW_NUMBER}. */
    default boolean numbersRows() {
        return false;
    }

    /** How far each {@code LAG} looks back. */
    default List<Integer> lags() {
        return List.of();
    }

    /** The row's number in its group begins at 1. For each of the {@link #lags}, {@code earlier} has that row, or null. */
    O result(I row, A accumulator, long rowNumber, List<@Nullable I> earlier);
}
