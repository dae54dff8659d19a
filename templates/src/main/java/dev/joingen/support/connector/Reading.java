package dev.joingen.support.connector;

import dev.joingen.support.Change;
import dev.joingen.support.format.RowShape;
import dev.joingen.support.input.ChangelogInput;
import dev.joingen.support.input.Input;
import java.io.Serializable;
import org.apache.flink.util.function.SerializableFunction;
import org.apache.flink.util.function.SerializableSupplier;

/**
 * How a source's rows of {@code T} leave it as elements of {@code E}: as themselves, or as changes.
 *
 * @param elements the input whose rows the elements are
 */
public record Reading<T, E>(
        Input<T> input,
        SerializableSupplier<RowShape<T>> shape,
        Input<E> elements,
        SerializableFunction<Change<T>, E> element)
        implements Serializable {
    public static <T> Reading<T, T> ofRows(Input<T> input, SerializableSupplier<RowShape<T>> shape) {
        return new Reading<>(input, shape, input, Change::row);
    }

    public static <T> Reading<T, Change<T>> ofChanges(Input<T> input, SerializableSupplier<RowShape<T>> shape) {
        return new Reading<>(input, shape, new ChangelogInput<>(input), change -> change);
    }

    /** Whether the order of the rows decides which replace others, or which of two is the first. */
    public boolean goesByOrder() {
        return input.has(Input.Trait.CHANGES) || input.has(Input.Trait.VERSIONS) || input.has(Input.Trait.ORDERED);
    }
}
