package dev.joingen.support.lookup;

import dev.joingen.support.Bytes;
import dev.joingen.support.serial.Wire;
import java.io.Closeable;
import java.io.IOException;
import java.io.Serializable;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.function.Consumer;
import org.apache.flink.api.common.ExecutionConfig;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.api.common.typeutils.TypeSerializer;

/**
 * The right input of a lookup. A method that throws {@link IOException} is tried again, and its message should say
 * where the table is.
 */
public interface LookupTable<T> extends Serializable {
    /** A table of these rows. */
    static <T> LookupTable<T> of(List<T> rows, TypeInformation<T> type) {
        TypeSerializer<T> serializer = type.createSerializer(new ExecutionConfig().getSerializerConfig());
        return new Fixed<>(
                rows.stream().map(row -> Bytes.of(Wire.bytes(row, serializer))).toList(), serializer);
    }

    /** For one thread. The table may connect now, or when it is first asked. */
    Session<T> open(Duration timeout) throws IOException;

    /** Whether a session can find rows by their key. If not, the table is read whole. */
    default boolean findsKeys() {
        return false;
    }

    /** One connection to the table. */
    interface Session<T> extends Closeable {
        void scan(Consumer<T> each) throws IOException;

        /** At least the rows whose fields have one of these lists of values. */
        default void find(List<String> fields, Collection<List<Object>> keys, Consumer<T> each) throws IOException {
            scan(each);
        }

        @Override
        default void close() throws IOException {}
    }

    /** Rows that travel with the job. */
    record Fixed<T>(List<Bytes> rows, TypeSerializer<T> serializer) implements LookupTable<T> {
        @Override
        public Session<T> open(Duration timeout) {
            return each -> {
                for (Bytes row : rows) {
                    each.accept(Wire.value(row.toByteArray(), serializer));
                }
            };
        }
    }
}
