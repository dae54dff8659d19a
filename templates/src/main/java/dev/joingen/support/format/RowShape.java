package dev.joingen.support.format;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** A record's columns, and how to make one from their values. */
public final class RowShape<R> implements ValueType<R> {
    private final Function<Values, R> constructor;
    private final List<Column<R, ?>> columns = new ArrayList<>();

    /** The constructor gets the values in the order in which the columns are added. */
    public RowShape(Function<Values, R> constructor) {
        this.constructor = constructor;
    }

    public <T> Column<R, T> add(String name, ValueType<T> type, Function<R, @Nullable T> getter) {
        Column<R, T> column = new Column<>(name, type, getter);
        columns.add(column);
        return column;
    }

    List<Column<R, ?>> columns() {
        return columns;
    }

    @Override
    public R read(Object plain, Conventions conventions) {
        Map<?, ?> object = Nested.object(plain);
        return read(index -> columns.get(index).in(object), conventions);
    }

    R read(IntFunction<@Nullable Object> plain, Conventions conventions) {
        @Nullable Object[] values = new Object[columns.size()];
        for (int i = 0; i < values.length; i++) {
            values[i] = columns.get(i).read(plain.apply(i), conventions);
        }
        return constructor.apply(new Values(values));
    }

    @Override
    public Map<String, @Nullable Object> plain(R row, Conventions conventions) {
        Conventions json = conventions.with(DecimalMark.POINT);
        Map<String, @Nullable Object> object = new LinkedHashMap<>();
        for (Column<R, ?> column : columns) {
            object.put(column.name(), column.plain(row, json));
        }
        return object;
    }

    /** One row's values, each of its column's type. */
    public static final class Values {
        private final @Nullable Object[] values;

        private Values(@Nullable Object[] values) {
            this.values = values;
        }

        @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"})
        public <T> @Nullable T get(int index) {
            return (T) values[index];
        }
    }
}
