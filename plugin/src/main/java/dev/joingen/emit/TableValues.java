package dev.joingen.emit;

import com.palantir.javapoet.ArrayTypeName;
import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.TypeName;
import dev.joingen.emit.java.JavaTypes;
import dev.joingen.emit.java.Snippets;
import dev.joingen.model.Type;
import dev.joingen.plan.RecordPlan;
import dev.joingen.template.Template;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;

/** Writes the Table API's type for a record, and the conversions to and from its {@code Row}. The depth numbers nested lambdas' parameters. */
record TableValues(JavaTypes types) {
    private static final ClassName DATA_TYPES = JavaTypes.flink("table.api", "DataTypes");
    private static final ClassName ROW = JavaTypes.flink("types", "Row");

    CodeBlock dataType(List<RecordPlan.Component> columns) {
        List<CodeBlock> fields = columns.stream()
                .map(one -> CodeBlock.of(
                        "$T.FIELD($L, $L$L)",
                        DATA_TYPES,
                        Snippets.string(one.name()),
                        dataType(one.type()),
                        one.nullable() ? "" : ".notNull()"))
                .toList();
        return CodeBlock.of("$T.ROW($L)", DATA_TYPES, Snippets.arguments(fields));
    }

    private CodeBlock dataType(Type type) {
        return type.match(
                simple -> CodeBlock.of(
                        "$T.$L",
                        DATA_TYPES,
                        switch (simple) {
                            case SHORT -> "SMALLINT()";
                            case LONG -> "BIGINT()";
                            case TIME -> "TIME(3)";

                            case INT, FLOAT, DOUBLE, STRING, BOOLEAN, DATE, BYTES, NULL -> simple.name() + "()";
                            default ->
                                (simple.isTimestamp() ? "TIMESTAMP_LTZ(" : "TIMESTAMP(") + simple.digitsOfSeconds()
                                        + ")";
                        }),
                decimal -> CodeBlock.of("$T.DECIMAL($L, $L)", DATA_TYPES, decimal.precision(), decimal.scale()),
                array -> CodeBlock.of("$T.ARRAY($L)", DATA_TYPES, dataType(array.element())),
                map -> CodeBlock.of("$T.MAP($L, $L)", DATA_TYPES, dataType(map.key()), dataType(map.value())),
                row -> dataType(types.row(row).components()));
    }

    CodeBlock toRow(List<RecordPlan.Component> columns, String record, int depth) {
        List<CodeBlock> values = columns.stream()
                .map(one -> toTable(one.type(), CodeBlock.of("$L.$L()", record, one.javaName()), depth))
                .toList();
        return CodeBlock.of("$T.of(new $T[] {$L})", ROW, Object.class, Snippets.arguments(values));
    }

    private CodeBlock toTable(Type type, CodeBlock value, int depth) {
        String part = "part" + depth;
        Function<Type, CodeBlock> inner =
                one -> CodeBlock.of("$L -> $L", part, toTable(one, CodeBlock.of("$L", part), depth + 1));
        return type.match(
                simple -> simple == Type.Simple.BYTES
                        ? CodeBlock.of("$T.value($L, $T::toByteArray)", bridge(), value, types.support(Template.BYTES))
                        : value,
                decimal -> value,
                array -> CodeBlock.of(
                        "$T.toArray($L, $L, $T.class)",
                        bridge(),
                        value,
                        inner.apply(array.element()),
                        classInTable(array.element())),
                map -> CodeBlock.of(
                        "$T.map($L, $L, $L)", bridge(), value, inner.apply(map.key()), inner.apply(map.value())),
                row -> CodeBlock.of(
                        "$T.value($L, $L -> $L)",
                        bridge(),
                        value,
                        part,
                        toRow(types.row(row).components(), part, depth + 1)));
    }

    private TypeName classInTable(Type type) {
        return type.match(
                simple -> simple == Type.Simple.BYTES ? ArrayTypeName.of(TypeName.BYTE) : types.boxed(simple),
                types::boxed,
                array -> ArrayTypeName.of(classInTable(array.element())),
                map -> ClassName.get(Map.class),
                row -> ROW);
    }

    CodeBlock toRecord(TypeName record, List<RecordPlan.Component> columns, String row, int depth) {
        List<CodeBlock> values = IntStream.range(0, columns.size())
                .mapToObj(i -> fromTable(columns.get(i).type(), CodeBlock.of("$L.getField($L)", row, i), depth))
                .toList();
        return CodeBlock.of("new $T($L)", record, Snippets.arguments(values));
    }

    private CodeBlock fromTable(Type type, CodeBlock value, int depth) {
        String part = "part" + depth;
        Function<Type, CodeBlock> inner =
                one -> CodeBlock.of("$L -> $L", part, fromTable(one, CodeBlock.of("$L", part), depth + 1));
        CodeBlock cast = CodeBlock.of("($T) $L", types.boxed(type), value);
        return type.match(
                simple -> simple == Type.Simple.BYTES
                        ? CodeBlock.of("$T.value((byte[]) $L, $T::of)", bridge(), value, types.support(Template.BYTES))
                        : cast,
                decimal -> cast,
                array -> CodeBlock.of(
                        "$T.<$T>toList($L, $L)",
                        bridge(),
                        types.boxed(array.element()),
                        value,
                        inner.apply(array.element())),
                map -> CodeBlock.of(
                        "$T.<$T, $T>toMap($L, $L, $L)",
                        bridge(),
                        types.boxed(map.key()),
                        types.boxed(map.value()),
                        value,
                        inner.apply(map.key()),
                        inner.apply(map.value())),
                row -> CodeBlock.of(
                        "$T.value(($T) $L, $L -> $L)",
                        bridge(),
                        ROW,
                        value,
                        part,
                        toRecord(types.boxed(row), types.row(row).components(), part, depth + 1)));
    }

    private ClassName bridge() {
        return types.support(Template.TABLE_BRIDGE);
    }
}
