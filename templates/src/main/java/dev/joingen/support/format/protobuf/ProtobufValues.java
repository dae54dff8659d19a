package dev.joingen.support.format.protobuf;

import com.google.protobuf.ByteString;
import com.google.protobuf.Descriptors.EnumValueDescriptor;
import com.google.protobuf.Descriptors.FieldDescriptor;
import com.google.protobuf.Message;
import dev.joingen.support.Bytes;
import dev.joingen.support.format.Json;
import java.time.Instant;
import java.time.LocalDate;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A message's fields as plain values. One that is not set is NULL if Protobuf can tell that, and else has its default. */
final class ProtobufValues {
    static final String TIMESTAMP = "google.protobuf.Timestamp";
    static final String DATE = "google.type.Date";
    static final String WRAPPERS = "google/protobuf/wrappers.proto";

    private ProtobufValues() {}

    static Map<String, @Nullable Object> plain(Message message, List<FieldDescriptor> fields) {
        Map<String, @Nullable Object> plain = new LinkedHashMap<>();
        fields.forEach(field -> plain.put(field.getName(), field(message, field)));
        return plain;
    }

    private static @Nullable Object field(Message message, FieldDescriptor field) {
        if (field.isMapField()) {
            Map<Object, Object> map = new LinkedHashMap<>();
            for (Object entry : (List<?>) message.getField(field)) {
                map.put(part((Message) entry, "key"), part((Message) entry, "value"));
            }
            return map;
        }
        if (field.isRepeated()) {
            return ((List<?>) message.getField(field))
                    .stream().map(element -> value(element, field)).toList();
        }
        boolean absent = field.hasPresence() && !message.hasField(field) && !field.hasDefaultValue();
        return absent ? null : value(message.getField(field), field);
    }

    private static Object part(Message message, String name) {
        FieldDescriptor field = message.getDescriptorForType().findFieldByName(name);
        return value(message.getField(field), field);
    }

    private static Object value(Object value, FieldDescriptor field) {
        return switch (field.getType()) {
            case UINT32, FIXED32 -> Integer.toUnsignedLong((Integer) value);
            case UINT64, FIXED64 -> Json.number(Long.toUnsignedString((Long) value));
            case BYTES -> Bytes.of(((ByteString) value).toByteArray());
            case ENUM -> ((EnumValueDescriptor) value).getName();
            case MESSAGE, GROUP -> nested((Message) value);
            default -> value;
        };
    }

    private static Object nested(Message message) {
        return switch (message.getDescriptorForType().getFullName()) {
            case TIMESTAMP -> Instant.ofEpochSecond((Long) part(message, "seconds"), (Integer) part(message, "nanos"));
            case DATE ->
                LocalDate.of((Integer) part(message, "year"), (Integer) part(message, "month"), (Integer)
                        part(message, "day"));
            default ->
                message.getDescriptorForType().getFile().getName().equals(WRAPPERS)
                        ? part(message, "value")
                        : plain(message, message.getDescriptorForType().getFields());
        };
    }
}
