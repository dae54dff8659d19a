package dev.joingen.support.operator.unnest;

import dev.joingen.support.Change;
import dev.joingen.support.DataException;
import dev.joingen.support.Rejects;
import dev.joingen.support.flink.Wiring;
import java.io.Serializable;
import java.util.List;
import java.util.function.Consumer;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.util.Collector;
import org.apache.flink.util.function.SerializableFunction;
import org.jspecify.annotations.Nullable;

/**
 * Makes a row for each element of a row's array.
 *
 * @param outer whether a NULL or empty array gives one row, with a NULL element
 * @param result gives null where the block's {@code where} drops the row
 */
public record Unnest<I, E, O>(SerializableFunction<I, @Nullable List<E>> array, boolean outer, Result<I, E, O> result)
        implements Serializable {
    /** The block's row for one element. */
    public interface Result<I, E, O> extends Serializable {
        @Nullable
        O of(I row, @Nullable E element);
    }

    public DataStream<O> rows(String name, DataStream<I> rows, TypeInformation<O> type) {
        DataStream<O> unnested = rows.flatMap((I row, Collector<O> out) -> each(row, true, out::collect), type)
                .name(name);
        Wiring.followParallelism(unnested, rows);
        return unnested;
    }

    /** A change to a row is that change to each of its results. The type is that of the new rows. */
    public DataStream<Change<O>> changes(String name, DataStream<Change<I>> changes, TypeInformation<O> type) {
        DataStream<Change<O>> unnested = changes.flatMap(
                        (Change<I> change, Collector<Change<O>> out) -> each(
                                change.row(),
                                change.adds(),
                                row -> out.collect(change.adds() ? Change.insert(row) : Change.delete(row))),
                        Change.typeOf(type))
                .name(name);
        Wiring.followParallelism(unnested, changes);
        return unnested;
    }

    private void each(I row, boolean adds, Consumer<O> out) {
        List<E> elements;
        try {
            elements = array.apply(row);
        } catch (DataException e) {
            Rejects.take(e, adds);
            return;
        }
        if (elements != null && !elements.isEmpty()) {
            for (E element : elements) {
                emit(row, element, adds, out);
            }
        } else if (outer) {
            emit(row, null, adds, out);
        }
    }

    private void emit(I row, @Nullable E element, boolean adds, Consumer<O> out) {
        try {
            O made = result.of(row, element);
            if (made != null) {
                out.accept(made);
            }
        } catch (DataException e) {
            Rejects.take(e, adds);
        }
    }
}
