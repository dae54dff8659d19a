package dev.joingen.support.format;

import java.io.IOException;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Queue;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A decoder of records that each hold any number of rows. */
public final class ExpandingDecoder<R, T> implements Decoder<T> {
    private final Decoder<R> records;
    private final Function<R, List<T>> rows;
    private final Queue<Decoded<T>> ready = new ArrayDeque<>();

    public ExpandingDecoder(Decoder<R> records, Function<R, List<T>> rows) {
        this.records = records;
        this.rows = rows;
    }

    @Override
    public @Nullable Decoded<T> next() throws IOException {
        while (ready.isEmpty()) {
            Decoded<R> record = records.next();
            if (record == null) {
                return null;
            }
            if (record.row() == null) {
                return new Decoded<>(record.line(), null, record.error(), record.raw());
            }
            rows.apply(record.row()).forEach(row -> ready.add(new Decoded<>(record.line(), row, null, record.raw())));
        }
        return ready.remove();
    }

    @Override
    public void close() throws IOException {
        records.close();
    }
}
