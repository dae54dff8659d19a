package dev.joingen.support.format;

import dev.joingen.support.Change;
import dev.joingen.support.input.Input;
import java.io.IOException;
import java.io.Serializable;
import java.util.List;
import java.util.Map;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.util.function.SerializableSupplier;
import org.jspecify.annotations.Nullable;

/** A format of change data capture, whose events insert, update and delete rows. */
public interface ChangeFormat extends Serializable {
    /** Reads a file's events. Each gives any number of changes. */
    <T> Decoder<List<Change<T>>> decoder(InputFile file, RowShape<T> shape, Input<T> input, Conventions conventions)
            throws IOException;

    /** For one thread, which gives it each partition's messages in their order. */
    <T> Reader<T> reader(RowShape<T> shape, Input<T> input, Conventions conventions);

    /** What a {@link #reader} has given for a topic's partitions, with each primary key's changes in their order. */
    default <T> DataStream<Change<T>> inKeyOrder(
            DataStream<Change<T>> changes, Input<T> input, SerializableSupplier<RowShape<T>> shape) {
        return changes;
    }

    /** Reads messages. */
    interface Reader<T> {
        /** A message that is at fault gives a {@link BadValue}. Transient failures are thrown as IOException. */
        List<Change<T>> read(byte @Nullable [] key, byte @Nullable [] value, Map<Metadata, Object> metadata)
                throws IOException;

        /** Why rows of the message that was last read have been left out, while its others were given. */
        default List<String> takeFaults() {
            return List.of();
        }
    }
}
