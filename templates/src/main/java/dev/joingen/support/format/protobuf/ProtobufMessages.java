package dev.joingen.support.format.protobuf;

import static java.util.stream.Collectors.joining;

import com.google.protobuf.CodedInputStream;
import com.google.protobuf.Descriptors.Descriptor;
import com.google.protobuf.Descriptors.FieldDescriptor;
import com.google.protobuf.Message;
import dev.joingen.support.DataException;
import dev.joingen.support.JobException;
import dev.joingen.support.Printable;
import dev.joingen.support.format.BadValue;
import dev.joingen.support.format.Conventions;
import dev.joingen.support.format.MessageFormat;
import dev.joingen.support.format.Notices;
import dev.joingen.support.format.RowShape;
import dev.joingen.support.format.Structure;
import java.io.IOException;
import java.time.DateTimeException;
import java.util.ArrayList;
import java.util.List;

/** A Protobuf message in each of Kafka's. A source also reads one behind Confluent's framing. */
public final class ProtobufMessages implements MessageFormat {
    private static final long serialVersionUID = 1L;

    private String className = "";

    public ProtobufMessages() {}

    /** The message's class, as Java source names it. */
    public ProtobufMessages message(String name) {
        className = name;
        prototype();
        return this;
    }

    private Message prototype() {
        try {
            return (Message) load(className).getMethod("getDefaultInstance").invoke(null);
        } catch (ReflectiveOperationException | ClassCastException e) {
            throw new JobException(Printable.quoted(className) + " is not the class of a Protobuf message in this job");
        }
    }

    /** A nested class has a $ in place of each last dot. */
    private static Class<?> load(String name) throws ClassNotFoundException {
        try {
            return Class.forName(name);
        } catch (ClassNotFoundException e) {
            int dot = name.lastIndexOf('.');
            if (dot < 0) {
                throw e;
            }
            return load(name.substring(0, dot) + '$' + name.substring(dot + 1));
        }
    }

    @Override
    public MessageFormat.Reader reader(Structure.RowOf columns, Notices notices) {
        Message prototype = prototype();
        Descriptor type = prototype.getDescriptorForType();
        List<FieldDescriptor> wanted = type.getFields().stream()
                .filter(field ->
                        columns.names().stream().anyMatch(path -> (path + ".").startsWith(field.getName() + ".")))
                .toList();
        List<Integer> path = pathInFile(type);
        return bytes -> {
            try {
                return ProtobufValues.plain(prototype.getParserForType().parseFrom(afterFraming(bytes, path)), wanted);
            } catch (IOException | DateTimeException | ArithmeticException e) {
                throw new BadValue(
                        "not a Protobuf " + type.getFullName() + ": " + Printable.line(String.valueOf(e.getMessage())));
            }
        };
    }

    /** Confluent's framing is a zero byte, a schema's id, and the counted path to the message in that schema. No bare message begins with a zero. */
    private static CodedInputStream afterFraming(byte[] bytes, List<Integer> wanted) throws IOException {
        CodedInputStream in = CodedInputStream.newInstance(bytes);
        if (bytes.length > 0 && bytes[0] == 0) {
            in.skipRawBytes(1 + Integer.BYTES);
            List<Integer> path = new ArrayList<>();
            for (int steps = in.readSInt32(); steps > 0; steps--) {
                path.add(in.readSInt32());
            }
            // The first message has the empty path, for short.
            if (!(path.isEmpty() ? List.of(0) : path).equals(wanted)) {
                throw new IOException("its framing names the message at " + (path.isEmpty() ? "[0]" : path)
                        + " of its schema, and this one is at " + wanted);
            }
        }
        return in;
    }

    /** The message's index in its file, and then in each message that it is nested in. */
    private static List<Integer> pathInFile(Descriptor type) {
        List<Integer> path = new ArrayList<>();
        for (Descriptor step = type; step != null; step = step.getContainingType()) {
            Descriptor outer = step.getContainingType();
            // Confluent does not count the entries of maps, which a schema's text does not have.
            path.add(
                    0,
                    (outer == null ? step.getFile().getMessageTypes() : outer.getNestedTypes())
                            .stream()
                                    .filter(one -> !one.getOptions().getMapEntry())
                                    .toList()
                                    .indexOf(step));
        }
        return path;
    }

    @Override
    public <R> MessageFormat.Writer<R> writer(RowShape<R> shape, String subject, Conventions conventions) {
        Message prototype = prototype();
        Descriptor type = prototype.getDescriptorForType();
        for (String column : shape.names()) {
            if (type.findFieldByName(column) == null) {
                throw new DataException(
                        "the message " + type.getFullName() + " has no field " + Printable.quoted(column) + "; it has "
                                + type.getFields().stream()
                                        .map(FieldDescriptor::getName)
                                        .collect(joining(", ")));
            }
        }
        ProtobufRows rows = new ProtobufRows(conventions.zone());
        return row -> rows.message(shape.plain(row, conventions), prototype.newBuilderForType())
                .toByteArray();
    }

    @Override
    public boolean typed() {
        return true;
    }
}
