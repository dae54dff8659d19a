package dev.joingen.support.operator.top;

import dev.joingen.support.expr.Multisets;
import dev.joingen.support.serial.NestingSerializer;
import dev.joingen.support.serial.SerializerId;
import dev.joingen.support.serial.Wire;
import java.io.IOException;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.NavigableMap;
import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.apache.flink.core.memory.DataInputView;
import org.apache.flink.core.memory.DataOutputView;

/** The rows that a group keeps for {@code top}, each with its number of copies. */
public final class Ranking<T> {
    /** A serializer does not know the order, so the rows that it has read are sorted when they are first used. */
    private Map<T, Long> copies;

    Ranking(Map<T, Long> copies) {
        this.copies = copies;
    }

    Map<T, Long> copies() {
        return copies;
    }

    NavigableMap<T, Long> sorted(Comparator<T> order) {
        NavigableMap<T, Long> sorted =
                copies instanceof NavigableMap<T, Long> tree ? tree : Multisets.sorted(copies, order);
        copies = sorted;
        return sorted;
    }

    static final class Serializer<T> extends NestingSerializer<Ranking<T>> {
        private static final long serialVersionUID = 1L;

        private final TypeSerializer<T> rows;

        Serializer(TypeSerializer<T> rows) {
            super(SerializerId.RANKING, rows);
            this.rows = rows;
        }

        @Override
        public void serialize(Ranking<T> ranking, DataOutputView out) throws IOException {
            Wire.writeCount(ranking.copies.size(), out);
            for (Map.Entry<T, Long> entry : ranking.copies.entrySet()) {
                rows.serialize(entry.getKey(), out);
                Wire.writeSigned(entry.getValue(), out);
            }
        }

        @Override
        public Ranking<T> deserialize(DataInputView in) throws IOException {
            int size = Wire.readCount(in);
            if (size == 1) {
                return new Ranking<>(Map.of(rows.deserialize(in), Wire.readSigned(in)));
            }
            Map<T, Long> copies = new LinkedHashMap<>();
            for (int i = 0; i < size; i++) {
                copies.put(rows.deserialize(in), Wire.readSigned(in));
            }
            return new Ranking<>(copies);
        }
    }
}
