package dev.joingen.support.format.protobuf;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.protobuf.DescriptorProtos.FileDescriptorProto;
import com.google.protobuf.Descriptors;
import com.google.protobuf.DynamicMessage;
import com.google.protobuf.Message;
import com.google.protobuf.StringValue;
import com.google.protobuf.TextFormat;
import com.google.protobuf.Timestamp;
import com.google.protobuf.Value;
import dev.joingen.support.Bytes;
import dev.joingen.support.format.MessageFormat;
import dev.joingen.support.format.Notices;
import dev.joingen.support.format.Structure;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

class ProtobufValuesTest {
    private static Descriptors.Descriptor order;

    @BeforeAll
    static void describe() throws Exception {
        FileDescriptorProto file = TextFormat.parse("""
        name: 'order.proto' syntax: 'proto3'
        dependency: ['google/protobuf/timestamp.proto', 'google/protobuf/wrappers.proto']
        message_type {
          name: 'Order'
          field {name: 'count' number: 1 type: TYPE_UINT32}
          field {name: 'at' number: 2 type_name: '.google.protobuf.Timestamp'}
          field {name: 'note' number: 3 type_name: '.google.protobuf.StringValue'}
          field {name: 'sizes' number: 4 label: LABEL_REPEATED type_name: 'SizesEntry'}
          field {name: 'tags' number: 5 label: LABEL_REPEATED type: TYPE_BYTES}
          nested_type {
            name: 'SizesEntry' options {map_entry: true}
            field {name: 'key' number: 1 type: TYPE_STRING}
            field {name: 'value' number: 2 type: TYPE_SINT64}
          }
        }""", FileDescriptorProto.class);
        order = Descriptors.FileDescriptor.buildFrom(file, new Descriptors.FileDescriptor[] {
                    Timestamp.getDescriptor().getFile(),
                    StringValue.getDescriptor().getFile()
                })
                .findMessageTypeByName("Order");
    }

    @Test
    void eachKindOfFieldIsReadAndWritten() throws Exception {
        Message.Builder message = DynamicMessage.newBuilder(order);
        TextFormat.merge(
                "count: 4294967295 at {seconds: -1 nanos: 7} note {} sizes {key: 'a' value: -2} tags: 'x'", message);
        Map<String, Object> plain = Map.of(
                "count",
                4_294_967_295L,
                "at",
                Instant.ofEpochSecond(-1, 7),
                "note",
                "",
                "sizes",
                Map.of("a", -2L),
                "tags",
                List.of(Bytes.ofUtf8("x")));
        assertThat(ProtobufValues.plain(message.build(), order.getFields())).isEqualTo(plain);
        assertThat(new ProtobufRows(ZoneOffset.UTC).message(plain, DynamicMessage.newBuilder(order)))
                .isEqualTo(message.build());
    }

    @Test
    void onlyAFieldWithPresenceIsNullWhenItIsNotSet() {
        assertThat(ProtobufValues.plain(DynamicMessage.getDefaultInstance(order), order.getFields()))
                .hasToString("{count=0, at=null, note=null, sizes={}, tags=[]}");
    }

    @Test
    void aValueThatItsFieldCannotHoldIsNamed() {
        assertThatThrownBy(() ->
                        new ProtobufRows(ZoneOffset.UTC).message(Map.of("count", -1), DynamicMessage.newBuilder(order)))
                .hasMessage("count: '-1' is not a value of the Protobuf type uint32");
        assertThatThrownBy(() -> new ProtobufRows(ZoneOffset.UTC)
                        .message(
                                Map.of("tags", Arrays.asList(Bytes.ofUtf8("x"), null)),
                                DynamicMessage.newBuilder(order)))
                .hasMessageContainingAll("tags", "NULL");
    }

    @Test
    void twoMembersOfAOneofAreRefused() {
        assertThatThrownBy(() -> new ProtobufRows(ZoneOffset.UTC)
                        .message(Map.of("string_value", "a", "bool_value", true), Value.newBuilder()))
                .hasMessageContaining("the oneof kind holds only one");
    }

    /** Of the messages in its file, StringValue is the eighth. */
    @Test
    void aMessageThatItsFramingGivesAnotherTypeIsRefused() throws Exception {
        MessageFormat.Reader reader = new ProtobufMessages()
                .message(StringValue.class.getName())
                .reader(
                        new Structure.RowOf(List.of(new Structure.Member("value", Structure.Simple.STRING, false))),
                        Notices.NONE);
        assertThat(reader.read(new byte[] {0, 0, 0, 0, 1, 2, 14, 10, 1, 'x'})).isEqualTo(Map.of("value", "x"));
        assertThatThrownBy(() -> reader.read(new byte[] {0, 0, 0, 0, 1, 0, 10, 1, 'x'}))
                .hasMessageContaining("names the message at [0] of its schema, and this one is at [7]");
    }
}
