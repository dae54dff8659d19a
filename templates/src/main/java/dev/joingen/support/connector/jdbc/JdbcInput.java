package dev.joingen.support.connector.jdbc;

import dev.joingen.support.format.RowShape;
import dev.joingen.support.lookup.LookupTable;
import dev.joingen.support.operator.JoinSide;
import java.time.Duration;
import java.util.List;
import org.apache.flink.util.function.SerializableSupplier;

/** A {@code jdbc} source. */
public final class JdbcInput extends JdbcTable<JdbcInput> {
    private static final long serialVersionUID = 1L;

    public JdbcInput(String url) {
        super(url);
    }

    @Override
    JdbcInput self() {
        return this;
    }

    public <T> LookupTable<T> lookup(SerializableSupplier<RowShape<T>> shape) {
        return new Lookup<>(this, shape, List.of());
    }

    /** The same for a join's side, whose key also finds a {@code char(n)} with its padding. */
    public <T> LookupTable<T> lookup(JoinSide<T, ?, ?> side, SerializableSupplier<RowShape<T>> shape) {
        return new Lookup<>(this, shape, side.keyFields());
    }

    private record Lookup<T>(JdbcInput source, SerializableSupplier<RowShape<T>> shape, List<String> keyFields)
            implements LookupTable<T> {
        @Override
        public Session<T> open(Duration timeout) {
            return new JdbcSession<>(source, shape.get(), keyFields, timeout);
        }

        @Override
        public boolean findsKeys() {
            return true;
        }
    }
}
