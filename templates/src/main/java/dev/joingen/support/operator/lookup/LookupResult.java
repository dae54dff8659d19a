package dev.joingen.support.operator.lookup;

import dev.joingen.support.operator.changelog.Delta;
import dev.joingen.support.serial.TransportSerializer;
import dev.joingen.support.serial.Wire;
import java.io.IOException;
import java.util.List;
import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.apache.flink.core.memory.DataInputView;
import org.apache.flink.core.memory.DataOutputView;

/** A left row, with the table's rows for its key. */
record LookupResult<K, L, R>(Delta<K, L> left, List<R> rights) {
    static final class Serializer<K, L, R> extends TransportSerializer<LookupResult<K, L, R>> {
        private static final long serialVersionUID = 1L;

        private final TypeSerializer<Delta<K, L>> lefts;
        private final TypeSerializer<R> rights;

        Serializer(TypeSerializer<Delta<K, L>> lefts, TypeSerializer<R> rights) {
            this.lefts = lefts;
            this.rights = rights;
        }

        @Override
        public void serialize(LookupResult<K, L, R> found, DataOutputView out) throws IOException {
            lefts.serialize(found.left(), out);
            Wire.writeList(found.rights(), out, rights::serialize);
        }

        @Override
        public LookupResult<K, L, R> deserialize(DataInputView in) throws IOException {
            return new LookupResult<>(lefts.deserialize(in), Wire.readList(in, rights::deserialize));
        }

        @Override
        protected List<Object> parts() {
            return List.of(lefts, rights);
        }
    }
}
