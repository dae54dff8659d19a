package dev.joingen.support.format.cdc;

import dev.joingen.support.Change;
import dev.joingen.support.format.BadValue;
import dev.joingen.support.format.Conventions;
import dev.joingen.support.format.Decoded;
import dev.joingen.support.format.Decoder;
import dev.joingen.support.format.InputFile;
import dev.joingen.support.format.Json;
import dev.joingen.support.format.MessageFormat;
import dev.joingen.support.format.Metadata;
import dev.joingen.support.format.RowShape;
import dev.joingen.support.format.Structure;
import dev.joingen.support.format.json.JsonDecoder;
import dev.joingen.support.input.Input;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Queue;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.util.function.SerializableSupplier;
import org.jspecify.annotations.Nullable;

/** What Canal's and Maxwell's JSON share. An event has its rows whole in {@code data}, and in {@code old} what an update has changed. */
public abstract class BinlogFormat<S extends BinlogFormat<S>> extends CdcFormat<S> {
    private static final long serialVersionUID = 1L;

    BinlogFormat() {}

    /** Gives each row of an event of the wanted table to {@link BinlogRows#changes}. */
    abstract <T> List<Change<T>> read(BinlogRows<T> rows, BinlogRows.Event event);

    /** The plain value of a column that is not NULL. */
    Object value(BinlogRows.Event event, String column, Object written, Structure wanted) {
        return written;
    }

    @Override
    public final <T> Decoder<List<Change<T>>> decoder(
            InputFile file, RowShape<T> shape, Input<T> input, Conventions conventions) throws IOException {
        BinlogRows<T> rows = new BinlogRows<>(shape, input, this, false, conventions);
        Decoder<List<Change<T>>> events = new JsonDecoder<>(
                file.text(), (event, own) -> changes(rows, event, Map.of()), line -> null, List.of(), conventions);
        Queue<Decoded<List<Change<T>>>> leftOut = new ArrayDeque<>();
        return new Decoder<>() {
            @Override
            public @Nullable Decoded<List<Change<T>>> next() throws IOException {
                if (!leftOut.isEmpty()) {
                    return leftOut.remove();
                }
                Decoded<List<Change<T>>> event = events.next();
                if (event != null) {
                    rows.takeFaults()
                            .forEach(fault -> leftOut.add(new Decoded<>(event.line(), null, fault, event.raw())));
                }
                return event;
            }

            @Override
            public void close() throws IOException {
                events.close();
            }
        };
    }

    @Override
    public final <T> Reader<T> reader(RowShape<T> shape, Input<T> input, Conventions conventions) {
        BinlogRows<T> rows = new BinlogRows<>(shape, input, this, KeyMoves.canCross(input, shape), conventions);
        return new Reader<>() {
            @Override
            public List<Change<T>> read(
                    byte @Nullable [] key, byte @Nullable [] value, Map<Metadata, Object> metadata) {
                return changes(rows, value == null ? null : Json.parse(MessageFormat.text(value)), metadata);
            }

            @Override
            public List<String> takeFaults() {
                return rows.takeFaults();
            }
        };
    }

    @Override
    public final <T> DataStream<Change<T>> inKeyOrder(
            DataStream<Change<T>> changes, Input<T> input, SerializableSupplier<RowShape<T>> shape) {
        return KeyMoves.canCross(input, shape.get()) ? KeyMoves.ordered(changes, input, shape) : changes;
    }

    private <T> List<Change<T>> changes(BinlogRows<T> rows, @Nullable Object plain, Map<Metadata, Object> metadata) {
        if (!(plain instanceof Map<?, ?> body && body.get("type") instanceof String type)) {
            throw new BadValue("it is not a change event, which is an object with a type");
        }
        // An event of a whole database has no table.
        Object table = Objects.requireNonNullElse(body.get("table"), "");
        return filter.wants(body.get("database"), null, table)
                ? read(rows, new BinlogRows.Event(body, type, metadata))
                : List.of();
    }
}
