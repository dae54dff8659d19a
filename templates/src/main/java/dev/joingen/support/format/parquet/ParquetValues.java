package dev.joingen.support.format.parquet;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.apache.parquet.io.api.Converter;
import org.apache.parquet.io.api.GroupConverter;
import org.apache.parquet.io.api.RecordMaterializer;
import org.apache.parquet.schema.GroupType;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.Type;
import org.jspecify.annotations.Nullable;

/** Assembles each record as plain values. */
final class ParquetValues extends RecordMaterializer<Object> {
    private final Group root;
    private Object record = Map.of();

    ParquetValues(MessageType schema) {
        root = new Group(schema, fields -> record = fields);
    }

    @Override
    public Object getCurrentRecord() {
        return record;
    }

    @Override
    public GroupConverter getRootConverter() {
        return root;
    }

    private static Converter converter(Type type, Consumer<Object> out) {
        if (type.isPrimitive()) {
            return new ParquetScalar(type.asPrimitiveType(), out);
        }
        GroupType group = type.asGroupType();
        LogicalTypeAnnotation annotation = group.getLogicalTypeAnnotation();
        if (annotation instanceof LogicalTypeAnnotation.ListLogicalTypeAnnotation) {
            boolean wrapped = wrapsElements(group);
            return new Group(
                    group,
                    fields -> out.accept(
                            wrapped
                                    ? repeated(fields).stream()
                                            .map(element -> part(element, 0))
                                            .toList()
                                    : repeated(fields)));
        }
        // Some writers mark a map with the annotation that is meant for its entries.
        boolean isMap = annotation instanceof LogicalTypeAnnotation.MapLogicalTypeAnnotation
                || (annotation instanceof LogicalTypeAnnotation.MapKeyValueTypeAnnotation
                        && !group.isRepetition(Type.Repetition.REPEATED));
        return new Group(group, fields -> out.accept(isMap ? map(repeated(fields)) : fields));
    }

    /** A list of today has a group around each element. In one from an older writer, the repeated field is the element itself. */
    private static boolean wrapsElements(GroupType list) {
        Type repeated = list.getType(0);
        return !repeated.isPrimitive()
                && repeated.asGroupType().getFieldCount() == 1
                && !repeated.getName().equals("array")
                && !repeated.getName().equals(list.getName() + "_tuple");
    }

    private static List<?> repeated(Map<String, @Nullable Object> fields) {
        return (List<?>) requireNonNull(part(fields, 0));
    }

    private static Object map(List<?> entries) {
        Map<@Nullable Object, @Nullable Object> map = new LinkedHashMap<>();
        entries.forEach(entry -> map.put(part(entry, 0), part(entry, 1)));
        return map;
    }

    private static @Nullable Object part(Object group, int index) {
        Object[] parts = ((Map<?, ?>) group).values().toArray();
        return index < parts.length ? parts[index] : null;
    }

    /** Gives a group's fields by their names and in their order, a repeated one as a list. */
    private static final class Group extends GroupConverter {
        private final List<Type> types;
        private final Converter[] converters;
        private final Consumer<Map<String, @Nullable Object>> out;
        private final List<List<Object>> lists = new ArrayList<>();
        private Map<String, @Nullable Object> fields = Map.of();

        Group(GroupType type, Consumer<Map<String, @Nullable Object>> out) {
            this.types = type.getFields();
            this.out = out;
            this.converters = new Converter[types.size()];
            int repeatedFields = 0;
            for (int i = 0; i < converters.length; i++) {
                Type field = types.get(i);
                if (field.isRepetition(Type.Repetition.REPEATED)) {
                    int list = repeatedFields++;
                    converters[i] = converter(field, value -> lists.get(list).add(value));
                } else {
                    converters[i] = converter(field, value -> fields.put(field.getName(), value));
                }
            }
        }

        @Override
        public Converter getConverter(int index) {
            return converters[index];
        }

        @Override
        public void start() {
            fields = new LinkedHashMap<>();
            lists.clear();
            for (Type field : types) {
                List<Object> list = field.isRepetition(Type.Repetition.REPEATED) ? new ArrayList<>() : null;
                fields.put(field.getName(), list);
                if (list != null) {
                    lists.add(list);
                }
            }
        }

        @Override
        public void end() {
            out.accept(fields);
        }
    }
}
