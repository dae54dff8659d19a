package dev.joingen.support;

import dev.joingen.support.input.TimeSettings;
import dev.joingen.support.operator.JoinSide;
import dev.joingen.support.serial.RowSerializer;
import dev.joingen.support.serial.SerializedType;
import dev.joingen.support.serial.Wire;
import dev.joingen.support.time.Timed;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.core.memory.DataInputView;
import org.apache.flink.core.memory.DataOutputView;
import org.jspecify.annotations.Nullable;

/** The row that the tests join, by hand what the plugin would generate. */
public record Event(int id, @Nullable String key, long time) implements Timed {
    public static final RowSerializer<Event> SERIALIZER = new Serializer();

    /** An input of events. */
    public record Side(String name) implements JoinSide<Event, String, Event> {
        @Override
        public TypeInformation<Event> type() {
            return new SerializedType<>(Event.class, SERIALIZER);
        }

        @Override
        public RowSerializer<Event> serializer() {
            return SERIALIZER;
        }

        @Override
        public TimeSettings timeSettings() {
            return TimeSettings.of("time", Duration.ZERO);
        }

        @Override
        public Instant time(Event row) {
            return Instant.ofEpochMilli(row.time());
        }

        @Override
        public @Nullable String key(Event row) {
            return row.key();
        }

        @Override
        public Event keep(Event row, long time) {
            return row;
        }

        /** A negative id marks a deletion. */
        @Override
        public boolean isDeletion(Event kept) {
            return kept.id() < 0;
        }

        @Override
        public RowSerializer<Event> keptSerializer() {
            return SERIALIZER;
        }
    }

    private static final class Serializer extends RowSerializer<Event> {
        private static final long serialVersionUID = 1L;

        @Override
        public void serialize(Event row, DataOutputView out) throws IOException {
            out.writeInt(row.id());
            Wire.writeNullable(row.key(), out, Wire::writeString);
            out.writeLong(row.time());
        }

        @Override
        public Event deserialize(DataInputView in) throws IOException {
            return new Event(in.readInt(), Wire.readNullable(in, Wire::readString), in.readLong());
        }

        @Override
        public String role() {
            return "input events";
        }

        @Override
        public List<String> layout() {
            return List.of("id int not null", "key string", "time long not null");
        }

        @Override
        public long footprint(Event row) {
            return 100;
        }
    }
}
