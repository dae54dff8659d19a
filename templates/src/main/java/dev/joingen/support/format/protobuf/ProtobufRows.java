package dev.joingen.support.format.protobuf;

import com.google.protobuf.ByteString;
import com.google.protobuf.Descriptors.FieldDescriptor;
import com.google.protobuf.Descriptors.OneofDescriptor;
import com.google.protobuf.Message;
import dev.joingen.support.Bytes;
import dev.joingen.support.format.BadValue;
import dev.joingen.support.format.Json;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Makes messages of typed plain values. A NULL leaves its field unset. A value that its field cannot hold gives a {@link BadValue}. */
record ProtobufRows(ZoneId zone) {
    Message message(Map<?, ?> values, Message.Builder message) {
        values.forEach((name, value) -> {
            FieldDescriptor field = message.getDescriptorForType().findFieldByName(String.valueOf(name));
            try {
                if (field == null) {
                    throw new BadValue(message.getDescriptorForType().getFullName() + " has no such field");
                }
                OneofDescriptor oneof = field.getContainingOneof();
                if (value != null && oneof != null && message.hasOneof(oneof)) {
                    throw new BadValue(message.getOneofFieldDescriptor(oneof).getName()
                            + " has a value too, and the oneof " + oneof.getName() + " holds only one");
                }
                if (value != null) {
                    message.setField(
                            field, field.isRepeated() ? repeated(value, field, message) : value(value, field, message));
                }
            } catch (BadValue e) {
                throw e.within("." + name);
            }
        });
        if (!message.isInitialized()) {
            throw new BadValue("required fields have no value: " + message.getInitializationErrorString());
        }
        return message.build();
    }

    private List<Object> repeated(Object value, FieldDescriptor field, Message.Builder owner) {
        List<Object> elements = new ArrayList<>();
        if (field.isMapField() && value instanceof Map<?, ?> map) {
            map.forEach((key, part) -> elements.add(
                    message(Map.of("key", present(key), "value", present(part)), owner.newBuilderForField(field))));
        } else if (value instanceof List<?> list) {
            list.forEach(element -> elements.add(value(present(element), field, owner)));
        } else {
            throw BadValue.isNot(value, field.isMapField() ? "a map" : "an array");
        }
        return elements;
    }

    private static Object present(@Nullable Object part) {
        if (part == null) {
            throw new BadValue("Protobuf's lists and maps cannot hold NULL");
        }
        return part;
    }

    private Object value(Object value, FieldDescriptor field, Message.Builder owner) {
        Long whole = value instanceof Short || value instanceof Integer || value instanceof Long
                ? (Long) ((Number) value).longValue()
                : null;
        Object converted = switch (field.getType()) {
            case INT32, SINT32, SFIXED32 ->
                whole != null && whole == whole.intValue() ? (Object) whole.intValue() : null;
            case UINT32, FIXED32 -> whole != null && whole >>> Integer.SIZE == 0 ? (Object) whole.intValue() : null;
            case INT64, SINT64, SFIXED64 -> whole;
            case UINT64, FIXED64 -> whole != null && whole >= 0 ? whole : null;
            case FLOAT -> value instanceof Float ? value : null;
            case DOUBLE ->
                value instanceof Float || value instanceof Double ? (Object) ((Number) value).doubleValue() : null;
            case BOOL -> value instanceof Boolean ? value : null;
            case STRING -> Json.text(value);
            case BYTES -> value instanceof Bytes bytes ? ByteString.copyFrom(bytes.toByteArray()) : null;
            case ENUM -> field.getEnumType().findValueByName(value.toString());
            case MESSAGE, GROUP -> nested(value, owner.newBuilderForField(field));
        };
        if (converted == null) {
            throw BadValue.isNot(
                    value,
                    "a value of the Protobuf type " + field.getType().name().toLowerCase(Locale.ROOT));
        }
        return converted;
    }

    private @Nullable Message nested(Object value, Message.Builder message) {
        String type = message.getDescriptorForType().getFullName();
        if (value instanceof LocalDateTime time) {
            return nested(time.atZone(zone).toInstant(), message);
        }
        if (value instanceof Instant time && type.equals(ProtobufValues.TIMESTAMP)) {
            return message(Map.of("seconds", time.getEpochSecond(), "nanos", time.getNano()), message);
        }
        if (value instanceof LocalDate day && type.equals(ProtobufValues.DATE)) {
            return message(
                    Map.of("year", day.getYear(), "month", day.getMonthValue(), "day", day.getDayOfMonth()), message);
        }
        if (message.getDescriptorForType().getFile().getName().equals(ProtobufValues.WRAPPERS)) {
            return message(Map.of("value", value), message);
        }
        return value instanceof Map<?, ?> row ? message(row, message) : null;
    }
}
