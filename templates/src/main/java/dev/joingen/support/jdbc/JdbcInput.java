package dev.joingen.support.jdbc;

import dev.joingen.support.format.RowShape;
import dev.joingen.support.lookup.LookupTable;
import java.time.Duration;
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
        return new Lookup<>(this, shape);
    }

    private record Lookup<T>(JdbcInput source, SerializableSupplier<RowShape<T>> shape) implements LookupTable<T> {
        @Override
        public Session<T> open(Duration timeout) {
            return new JdbcSession<>(source, shape.get(), timeout);
        }

        @Override
        public boolean findsKeys() {
            return true;
        }
    }
}
