package dev.joingen.support.operator.lookup;

import dev.joingen.support.operator.Keyed;
import dev.joingen.support.operator.changelog.Delta;
import dev.joingen.support.serial.RowSerializer;
import dev.joingen.support.serial.Wire;
import java.util.Base64;
import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.apache.flink.api.java.functions.KeySelector;

/** A text that a left row and its retraction share. It has the row's primary key, if there is one, and all that the lookup keeps of it. */
final class RowIdentity<K, L> implements KeySelector<Delta<K, L>, String> {
    private static final long serialVersionUID = 1L;

    private final TypeSerializer<Keyed<K, L>> serializer;

    private final RowSerializer<L> rows;

    RowIdentity(TypeSerializer<K> keys, RowSerializer<L> rows) {
        this.serializer = Keyed.serializer(keys, rows);
        this.rows = rows;
    }

    /** With other fields, the same row would have another text. */
    RowSerializer<L> rows() {
        return rows;
    }

    @Override
    public String getKey(Delta<K, L> probe) {
        return probe.id() + " "
                + Base64.getEncoder().encodeToString(Wire.bytes(new Keyed<>(probe.key(), probe.row()), serializer));
    }
}
