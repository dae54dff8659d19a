package dev.joingen.emit;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.TypeSpec;
import dev.joingen.emit.expr.Expressions;
import dev.joingen.emit.java.JavaTypes;
import dev.joingen.emit.java.Snippets;
import dev.joingen.emit.record.InputRecord;
import dev.joingen.model.Field;
import dev.joingen.model.Type;
import dev.joingen.plan.OutputNode;
import dev.joingen.plan.Plan;
import dev.joingen.plan.RecordPlan;
import dev.joingen.template.Template;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.lang.model.element.Modifier;
import org.jspecify.annotations.Nullable;

/** Emits how a job's records are read from its sources and written to its sinks. */
final class ShapesClass {
    /** The methods that read and write a number that is never NULL without boxing it. */
    private static final Map<Type, String> GETTERS =
            Map.of(Type.Simple.INT, "asInt", Type.Simple.LONG, "asLong", Type.Simple.DOUBLE, "asDouble");

    private static final Map<Type, String> ADDERS = Map.of(Type.Simple.INT, "addInt", Type.Simple.LONG, "addLong");

    private final Plan plan;
    private final JavaTypes types;

    ShapesClass(Plan plan, JavaTypes types) {
        this.plan = plan;
        this.types = types;
    }

    /** A reference to the method that makes the record's shape. */
    CodeBlock supplier(RecordPlan record) {
        return CodeBlock.of("$T::$L", types.generated(plan.shapesClass()), method(record));
    }

    /** The same for changes to the record. */
    CodeBlock changesSupplier(RecordPlan record) {
        return CodeBlock.of("() -> $T.$L().changes()", types.generated(plan.shapesClass()), method(record));
    }

    TypeSpec emit() {
        TypeSpec.Builder type = TypeSpec.classBuilder(plan.shapesClass())
                .addJavadoc("The records' columns, as sources and sinks have them.\n")
                .addModifiers(Modifier.FINAL)
                .addMethod(Snippets.privateConstructor());
        plan.inputs()
                .forEach(side -> type.addMethod(shape(
                        side.row(),
                        side.input().given(),
                        side.input().primaryKey().stream().map(Field::name).toList())));
        plan.outputs()
                .forEach(one -> type.addMethod(shape(
                        one.row(),
                        List.of(),
                        one.output().upserts() ? one.output().primaryKey() : List.of())));
        plan.outputs().stream()
                .filter(one -> !one.output().atWriting().isEmpty())
                .forEach(one -> type.addMethods(completion(one)));
        plan.rowTypes().values().forEach(row -> type.addMethod(shape(row, List.of(), List.of())));
        return type.build();
    }

    /** A reference to the method that gives a row its time of writing. */
    CodeBlock completer(RecordPlan record) {
        return CodeBlock.of("$T::$LAtWriting", types.generated(plan.shapesClass()), method(record));
    }

    private List<MethodSpec> completion(OutputNode node) {
        Expressions expressions = Expressions.ofRow(types, node.row());
        List<CodeBlock> values = node.row().components().stream()
                .map(component -> node.output().atWriting().stream()
                        .filter(column -> column.name().equals(component.name()))
                        .findFirst()
                        .map(column -> expressions.value(column.formula(), column.name()))
                        .orElse(CodeBlock.of("row.$L()", component.javaName())))
                .toList();
        ClassName row = types.record(node.row());
        MethodSpec method = MethodSpec.methodBuilder(method(node.row()) + "AtWriting")
                .addJavadoc("The row with its time of writing.\n")
                .addModifiers(Modifier.STATIC)
                .returns(row)
                .addParameter(row, "row")
                .addCode("return new $T($L);\n", row, Snippets.arguments(values))
                .build();
        return Stream.concat(Stream.of(method), expressions.methods().stream()).toList();
    }

    private String method(RecordPlan record) {
        return "of" + record.name().substring(plan.spec().name().length());
    }

    /** The fields, where the record is an input's, are those that a source has. */
    private MethodSpec shape(RecordPlan record, List<Field> fields, List<String> primaryKey) {
        ClassName row = types.record(record);
        ClassName shape = types.support(Template.ROW_SHAPE);

        List<RecordPlan.Component> columns = fields.isEmpty()
                ? record.components()
                : fields.stream()
                        .map(field -> record.find(field.name()).orElseThrow())
                        .toList();
        List<CodeBlock> values = IntStream.range(0, columns.size())
                .mapToObj(index -> CodeBlock.of("values.$L($L)", getter(columns.get(index)), index))
                .toList();
        MethodSpec.Builder method = MethodSpec.methodBuilder(method(record))
                .addModifiers(Modifier.STATIC)
                .returns(JavaTypes.of(shape, row))
                .addCode(
                        "$T shape = new $T<>(values -> new $T($L));\n",
                        JavaTypes.of(shape, row),
                        shape,
                        row,
                        Snippets.arguments(values));
        for (int i = 0; i < columns.size(); i++) {
            Field field = fields.isEmpty() ? null : fields.get(i);
            RecordPlan.Component one = columns.get(i);
            CodeBlock type = valueType(one.type(), field == null ? null : field.format());
            if (field != null && field.zone() != null) {
                type = CodeBlock.of("$L.inZone($S)", type, field.zone().getId());
            }
            String adder = one.nullable() ? null : ADDERS.get(one.type());
            if (adder != null) {
                method.addCode("shape.$L($L, $T::$L)", adder, Snippets.string(one.name()), row, one.javaName());
            } else {
                method.addCode("shape.add($L, $L, $T::$L)", Snippets.string(one.name()), type, row, one.javaName());
            }
            if (field != null && field.from() != null) {
                method.addCode(".from($L)", Snippets.string(field.from()));
            }
            if (field != null && field.metadata() != null) {
                method.addCode(".metadata($T.$L)", types.support(Template.METADATA), field.metadata());
            }
            method.addCode(primaryKey.contains(one.name()) ? ".primaryKey()" : "");
            method.addCode(!one.nullable() && adder == null ? ".notNull();\n" : ";\n");
        }
        plan.inputs().stream()
                .filter(side -> side.row().equals(record)
                        && !primaryKey.isEmpty()
                        && !side.input().computed().isEmpty())
                .forEach(side -> method.addCode(
                        "shape.orUncomputed(values -> $L);\n", new InputRecord(types, side).uncomputed(values)));
        return method.addStatement("return shape").build();
    }

    private static String getter(RecordPlan.Component column) {
        return column.nullable() ? "get" : GETTERS.getOrDefault(column.type(), "get");
    }

    private CodeBlock valueType(Type type, @Nullable String format) {
        ClassName scalars = types.support(Template.SCALARS);
        ClassName nested = types.support(Template.NESTED);
        return type.match(
                simple -> simple.isDateTime()
                        ? CodeBlock.of(
                                "$T.inFormat($L, $L)",
                                types.support(Template.DATE_TIME_TYPE),
                                Snippets.string(format == null ? "iso" : format),
                                simple.digitsOfSeconds())
                        : simple.digitsOfSeconds() != 3
                                ? CodeBlock.of(
                                        "$T.timestamp($L, $L)",
                                        scalars,
                                        Snippets.string(format == null ? "iso" : format),
                                        simple.digitsOfSeconds())
                                : simple == Type.Simple.TIME
                                        ? CodeBlock.of(
                                                "$T.inFormat($L)",
                                                types.support(Template.TIME_OF_DAY),
                                                Snippets.string(format == null ? "iso" : format))
                                        : format == null
                                                ? CodeBlock.of("$T.$L", scalars, simple.name())
                                                : CodeBlock.of("$T.$L($L)", scalars, simple, Snippets.string(format)),
                decimal -> CodeBlock.of("$T.decimal($L, $L)", scalars, decimal.precision(), decimal.scale()),
                array -> CodeBlock.of("$T.array($L)", nested, valueType(array.element(), null)),
                map -> CodeBlock.of("$T.map($L, $L)", nested, valueType(map.key(), null), valueType(map.value(), null)),
                row -> CodeBlock.of("$L()", method(types.row(row))));
    }
}
