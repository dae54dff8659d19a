package dev.joingen.emit.record;

import static java.util.stream.Collectors.joining;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeSpec;
import dev.joingen.emit.java.JavaTypes;
import dev.joingen.emit.java.Snippets;
import dev.joingen.model.JavaNames;
import dev.joingen.model.Type;
import dev.joingen.model.Type.Simple;
import dev.joingen.plan.RecordPlan;
import dev.joingen.plan.SidePlan;
import dev.joingen.template.Template;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Pattern;
import javax.lang.model.element.Modifier;

/**
 * Emits a record's serializer: a bit for each component that can be NULL, then the values that are not.
 *
 * <p>Savepoints know a serializer by its role, such as {@code input orders}, so the words of a role never change.
 */
public final class Serializers {
    /** The role of a {@code row} type, which is stored only within other records. */
    public static final String NESTED = "nested";

    private static final ClassName INPUT = JavaTypes.flink("core.memory", "DataInputView");
    private static final ClassName OUTPUT = JavaTypes.flink("core.memory", "DataOutputView");

    private final JavaTypes types;
    private final ClassName record;
    private final String role;
    private final List<RecordPlan.Component> components;
    private final List<RecordPlan.Component> nullable;
    private final Map<String, ClassName> sums;
    private final ClassName wire;

    /** The sums are the components, by their Java names, that are of a class which writes and reads itself. */
    Serializers(
            JavaTypes types,
            ClassName record,
            String role,
            List<RecordPlan.Component> components,
            Map<String, ClassName> sums) {
        this.sums = sums;
        this.role = role;
        this.types = types;
        this.record = record;
        this.components = components;
        this.nullable =
                components.stream().filter(RecordPlan.Component::nullable).toList();
        this.wire = types.support(Template.WIRE);
    }

    TypeSpec emit() {
        List<CodeBlock> layout = components.stream()
                .map(one -> Snippets.string(storedName(one.name()) + " " + storedType(one.type())
                        + (sums.containsKey(one.javaName()) ? "-sum" : "") + (one.nullable() ? "" : " not null")))
                .toList();
        int revision = role.matches("result|output .*")
                ? types.plan().spec().revision().number()
                : 1;
        return TypeSpec.classBuilder("Serializer")
                .addModifiers(Modifier.PRIVATE, Modifier.STATIC, Modifier.FINAL)
                .superclass(JavaTypes.of(types.support(Template.ROW_SERIALIZER), record))
                .addField(Snippets.serialVersion())
                .addMethod(serialize())
                .addMethod(deserialize())
                .addMethod(Snippets.override("role", ClassName.get(String.class))
                        .addCode(Snippets.returning(Snippets.string(role)))
                        .build())
                .addMethod(Snippets.override("layout", ParameterizedTypeName.get(List.class, String.class))
                        .addCode("return $T.of($L);\n", List.class, Snippets.arguments(layout))
                        .build())
                .addMethods(
                        revision == 1
                                ? List.of()
                                : List.of(Snippets.override("revision", TypeName.INT)
                                        .addStatement("return $L", revision)
                                        .build()))
                .addMethod(new Footprints(types).method(record, components))
                .build();
    }

    /** A field's name has no parentheses left, so those mark the components that are no field. */
    private static String storedName(String name) {
        if (name.isEmpty() || name.equals(SidePlan.DELETED)) {
            return name.isEmpty() ? "(time)" : "(deleted)";
        }
        return Pattern.compile("[%<>,() ]")
                .matcher(name)
                .replaceAll(found -> "%%%02X".formatted((int) found.group().charAt(0)));
    }

    private static String storedType(Type type) {
        return type.match(
                Type::toString,
                Type::toString,
                array -> "array<" + storedType(array.element()) + ">",
                map -> "map<" + storedType(map.key()) + "," + storedType(map.value()) + ">",
                row -> row.members().stream()
                        .map(member -> storedName(member.name()) + " " + storedType(member.type()))
                        .collect(joining(", ", "row<", ">")));
    }

    private MethodSpec serialize() {
        MethodSpec.Builder method = Snippets.override("serialize", TypeName.VOID)
                .addParameter(record, "row")
                .addParameter(OUTPUT, "out")
                .addException(IOException.class);
        for (int first = 0; first < nullable.size(); first += Byte.SIZE) {
            List<CodeBlock> bits = new ArrayList<>();
            for (int bit = 0; bit < Byte.SIZE && first + bit < nullable.size(); bit++) {
                bits.add(CodeBlock.of(
                        "row.$L == null ? $L : 0", nullable.get(first + bit).javaName(), 1 << bit));
            }
            CodeBlock mask = bits.size() == 1 ? bits.get(0) : CodeBlock.of("($L)", CodeBlock.join(bits, ")\n| ("));
            method.addStatement("out.writeByte($L)", mask);
        }
        for (RecordPlan.Component one : components) {
            CodeBlock write = sums.containsKey(one.javaName())
                    ? CodeBlock.of("row.$L.write(out)", one.javaName())
                    : write(one.type(), "row." + one.javaName(), "out", 1);
            if (one.nullable()) {
                method.beginControlFlow("if (row.$L != null)", one.javaName())
                        .addStatement(write)
                        .endControlFlow();
            } else {
                method.addStatement(write);
            }
        }
        return method.build();
    }

    private MethodSpec deserialize() {
        MethodSpec.Builder method = Snippets.override("deserialize", record)
                .addParameter(INPUT, "in")
                .addException(IOException.class);
        for (int first = 0; first < nullable.size(); first += Byte.SIZE) {
            method.addStatement("int $L = in.readByte()", mask(first));
        }
        List<CodeBlock> values = new ArrayList<>();
        for (RecordPlan.Component one : components) {
            int index = nullable.indexOf(one);
            CodeBlock read = sums.containsKey(one.javaName())
                    ? CodeBlock.of("$T.read(in)", sums.get(one.javaName()))
                    : read(one.type(), "in", 1);
            values.add(
                    index < 0
                            ? read
                            : CodeBlock.of("($L & $L) != 0 ? null : $L", mask(index), 1 << (index % Byte.SIZE), read));
        }
        return method.addCode("return new $T($L);\n", record, Snippets.arguments(values))
                .build();
    }

    private static String mask(int index) {
        return index < Byte.SIZE ? "nulls" : "nulls" + (index / Byte.SIZE + 1);
    }

    private CodeBlock write(Type type, String value, String out, int depth) {
        Function<Type, CodeBlock> scalar = one -> isPrimitive(one)
                ? CodeBlock.of("$L.write$L($L)", out, suffix(one), value)
                : CodeBlock.of("$T.write$L($L, $L)", codec(one), suffix(one), value, out);
        return type.match(
                scalar::apply,
                scalar::apply,
                array -> CodeBlock.of("$T.writeList($L, $L, $L)", wire, value, out, writer(array.element(), depth)),
                map -> CodeBlock.of(
                        "$T.writeMap($L, $L, $L, $L)",
                        wire,
                        value,
                        out,
                        writer(map.key(), depth),
                        writer(map.value(), depth)),
                row -> CodeBlock.of("$T.SERIALIZER.serialize($L, $L)", types.boxed(row), value, out));
    }

    private CodeBlock writer(Type type, int depth) {
        if (!type.isNested() && !isPrimitive(type)) {
            return CodeBlock.of("$T::write$L", codec(type), suffix(type));
        }
        String value = numbered("part", depth);
        String out = numbered("to", depth);
        return CodeBlock.of("($L, $L) -> $L", value, out, write(type, value, out, depth + 1));
    }

    private CodeBlock read(Type type, String in, int depth) {
        Function<Type, CodeBlock> scalar = one -> isPrimitive(one)
                ? CodeBlock.of("$L.read$L()", in, suffix(one))
                : CodeBlock.of("$T.read$L($L)", codec(one), suffix(one), in);
        return type.match(
                scalar::apply,
                scalar::apply,
                array -> CodeBlock.of("$T.readList($L, $L)", wire, in, reader(array.element(), depth)),
                map -> CodeBlock.of(
                        "$T.readMap($L, $L, $L)", wire, in, reader(map.key(), depth), reader(map.value(), depth)),
                row -> CodeBlock.of("$T.SERIALIZER.deserialize($L)", types.boxed(row), in));
    }

    private CodeBlock reader(Type type, int depth) {
        if (!type.isNested()) {
            return CodeBlock.of("$T::read$L", isPrimitive(type) ? INPUT : codec(type), suffix(type));
        }
        String in = numbered("from", depth);
        return CodeBlock.of("$L -> $L", in, read(type, in, depth + 1));
    }

    /** The class that writes and reads a value which is no primitive. */
    private ClassName codec(Type scalar) {
        return scalar == Simple.BYTES ? types.support(Template.FIELDS) : wire;
    }

    private boolean isPrimitive(Type type) {
        return types.boxed(type).isBoxedPrimitive();
    }

    private static String suffix(Type type) {
        return type instanceof Type.Decimal
                ? "Decimal"
                : type.isDateTime()
                        ? "DateTime"
                        : type.digitsOfSeconds() != 3 ? "FineTimestamp" : JavaNames.upperCamel(type.toString());
    }

    static String numbered(String name, int depth) {
        return depth == 1 ? name : name + depth;
    }
}
