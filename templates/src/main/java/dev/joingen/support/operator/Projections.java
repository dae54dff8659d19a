package dev.joingen.support.operator;

import dev.joingen.support.Change;
import dev.joingen.support.DataException;
import dev.joingen.support.Rejects;
import dev.joingen.support.flink.Wiring;
import java.util.function.Function;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.util.Collector;
import org.apache.flink.util.function.SerializableFunction;
import org.jspecify.annotations.Nullable;

/** Turns each row of a stream into a row of another type, or into none where the function gives null. The order stays. */
public final class Projections {
    private Projections() {}

    public static <S, T> DataStream<T> rows(
            String name, DataStream<S> rows, SerializableFunction<S, @Nullable T> function, TypeInformation<T> type) {
        DataStream<T> projected = rows.flatMap(
                        (S row, Collector<T> out) -> {
                            try {
                                T result = function.apply(row);
                                if (result != null) {
                                    out.collect(result);
                                }
                            } catch (DataException e) {
                                Rejects.take(e, !(row instanceof Change<?> change) || change.adds());
                            }
                        },
                        type)
                .name(name);
        Wiring.followParallelism(projected, rows);
        return projected;
    }

    /** The type is that of the new rows. */
    public static <S, T> DataStream<Change<T>> changes(
            String name,
            DataStream<Change<S>> changes,
            SerializableFunction<S, @Nullable T> function,
            TypeInformation<T> type) {
        return rows(name, changes, change -> change(change, function), Change.typeOf(type));
    }

    public static <S, T> @Nullable Change<T> change(Change<S> change, Function<S, @Nullable T> function) {
        T row = function.apply(change.row());
        return row == null ? null : new Change<>(change.kind(), row, change.at());
    }
}
