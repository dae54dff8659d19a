package dev.joingen.emit.record;

import com.palantir.javapoet.AnnotationSpec;
import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.FieldSpec;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeSpec;
import com.palantir.javapoet.WildcardTypeName;
import dev.joingen.emit.java.JavaTypes;
import dev.joingen.emit.java.Snippets;
import dev.joingen.model.Type;
import dev.joingen.plan.DeclaredRecord;
import dev.joingen.plan.JoinNode;
import dev.joingen.plan.RecordPlan;
import dev.joingen.plan.SidePlan;
import dev.joingen.template.Template;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import javax.lang.model.element.Modifier;

/** Emits records, each with its serializer. */
public final class Records {
    private final JavaTypes types;

    public Records(JavaTypes types) {
        this.types = types;
    }

    /**
     * A top-level record that users see.
     *
     * @param role see {@link Serializers}
     * @param doc already made safe for Javadoc
     * @param builtByUsers whether its constructor must bring values into their types' form
     */
    public TypeSpec.Builder visible(RecordPlan plan, String role, String doc, boolean builtByUsers) {
        ClassName self = types.record(plan);
        TypeSpec.Builder record = start(self, role, plan.components(), builtByUsers)
                .addModifiers(Modifier.PUBLIC)
                .addJavadoc("$L\n\n", doc)
                .addAnnotation(AnnotationSpec.builder(JavaTypes.flink("api.common.typeinfo", "TypeInfo"))
                        .addMember("value", "$T.class", self.nestedClass("Factory"))
                        .build())
                .addField(typeInformation(self)
                        .addModifiers(Modifier.PUBLIC)
                        .addJavadoc("How Flink serializes these rows.\n")
                        .build())
                .addType(factory(self));
        plan.components()
                .forEach(one -> record.addJavadoc(
                        plan.isWide() ? "<br>$L: $L\n" : "@param $L $L\n", one.javaName(), describe(one)));
        return record;
    }

    public TypeSpec.Builder declared(DeclaredRecord record) {
        if (record.visible()) {
            return visible(record.row(), record.role(), Snippets.doc(record.description()), false);
        }
        ClassName self = types.record(record.row());
        return start(self, record.role(), record.row().components(), false)
                .addJavadoc("$L\n", Snippets.doc(record.description()))
                .addField(typeInformation(self).build());
    }

    /** What a step keeps of a row. */
    public TypeSpec kept(ClassName self, SidePlan side) {
        List<RecordPlan.Component> components = new ArrayList<>(side.kept().components());
        if (side.timed()) {
            components.add(new RecordPlan.Component("time", "", Type.Simple.LONG, false, ""));
        }
        TypeSpec.Builder kept = start(self, "kept of " + side.input().name(), components, false)
                .addJavadoc(
                        "What the join keeps of a row of $L.\n",
                        Snippets.doc(side.input().name()))
                .addSuperinterfaces(side.timed() ? List.of(types.support(Template.TIMED)) : List.of());
        if (side.timed() && side.input().hasFineTime()) {
            String field = Objects.requireNonNull(side.input().time()).field().name();
            kept.addMethod(Snippets.override("nanosOfMillisecond", TypeName.INT)
                    .addStatement(
                            "return $T.nanosWithin(time, $L)",
                            types.support(Template.TIMED),
                            side.kept().javaName(field))
                    .build());
        }
        return kept.build();
    }

    public TypeSpec key(ClassName self, JoinNode step) {
        return key(
                self,
                step.key(),
                step.name(),
                Stream.of(step.left(), step.right())
                        .anyMatch(side -> side.input().dedupe() != null));
    }

    /** The key of the operators that have this name. With {@code listsParts}, dedupe can make a text of it. */
    public TypeSpec key(ClassName self, RecordPlan plan, String owner, boolean listsParts) {
        MethodSpec.Builder hash = Snippets.override("hashCode", TypeName.INT)
                .addJavadoc(
                        "Savepoints place keys by this, and Java does not promise a record's own to stay the same.\n")
                .addStatement("int hash = 0");
        plan.components()
                .forEach(part -> hash.addStatement(
                        "hash = 31 * hash + $L",
                        part.nullable()
                                ? CodeBlock.of("(this.$L == null ? 0 : $L)", part.javaName(), stableHash(part))
                                : stableHash(part)));
        TypeSpec.Builder key = start(self, "key of " + owner, plan.components(), false);
        if (listsParts) {
            key.addSuperinterface(types.support(Template.STATE_KEYS).nestedClass("Composite"))
                    .addMethod(parts(plan));
        }
        return key.addField(typeInformation(self).build())
                .addSuperinterface(types.support(Template.SIZED))
                .addMethod(hash.addStatement("return hash").build())
                .addMethod(Snippets.override("footprint", TypeName.LONG)
                        .addStatement("return SERIALIZER.footprint(this)")
                        .build())
                .build();
    }

    /** Dedupe files rows under a text that it makes of these. */
    private static MethodSpec parts(RecordPlan key) {
        return Snippets.override("forEachPart", TypeName.VOID)
                .addParameter(ParameterizedTypeName.get(BiConsumer.class, String.class, Object.class), "action")
                .addCode(key.components().stream()
                        .map(part -> CodeBlock.of("action.accept($S, this.$L);\n", part.javaName(), part.javaName()))
                        .collect(CodeBlock.joining("")))
                .build();
    }

    private CodeBlock stableHash(RecordPlan.Component part) {
        String name = "this." + part.javaName();
        if (part.isPrimitive()) {
            return CodeBlock.of("$T.hashCode($L)", types.boxed(part.type()), name);
        }
        if (part.type() instanceof Type.Decimal) {
            return CodeBlock.of("$T.hashCode($L.unscaledValue().longValue())", Long.class, name);
        }
        if (part.type().isDateTime()) {
            return CodeBlock.of(
                    "$T.hashCode($T.asUtc($L).toEpochMilli())", Long.class, types.support(Template.DATE_TIMES), name);
        }
        if (part.type() == Type.Simple.TIME) {
            return CodeBlock.of("$T.hashCode($L.toNanoOfDay())", Long.class, name);
        }
        return part.type().isTime()
                ? CodeBlock.of(
                        "$T.hashCode($L.$L())",
                        Long.class,
                        name,
                        part.type() == Type.Simple.DATE ? "toEpochDay" : "toEpochMilli")
                : CodeBlock.of("$L.hashCode()", name);
    }

    private TypeSpec.Builder start(
            ClassName self, String role, List<RecordPlan.Component> components, boolean normalizes) {
        CodeBlock.Builder checks = CodeBlock.builder();
        if (normalizes) {
            components.forEach(one -> normalize(one, checks));
        }
        TypeSpec.Builder type = RecordPlan.isWide(components)
                ? new WideClass(types, self, components).emit(checks.build())
                : record(self, components, checks.build());
        return type.addField(Snippets.constant(
                                JavaTypes.of(types.support(Template.ROW_SERIALIZER), self),
                                "SERIALIZER",
                                CodeBlock.of("new $T()", self.nestedClass("Serializer")))
                        .build())
                .addType(new Serializers(types, self, role, components, Map.of()).emit());
    }

    private TypeSpec.Builder record(ClassName self, List<RecordPlan.Component> components, CodeBlock checks) {
        MethodSpec.Builder header = MethodSpec.constructorBuilder();
        components.forEach(one -> header.addParameter(types.java(one.type(), one.nullable()), one.javaName()));
        TypeSpec.Builder record = TypeSpec.recordBuilder(self).recordConstructor(header.build());
        return checks.isEmpty()
                ? record
                : record.addMethod(MethodSpec.compactConstructorBuilder()
                        .addModifiers(Modifier.PUBLIC)
                        .addCode(checks)
                        .build());
    }

    private void normalize(RecordPlan.Component one, CodeBlock.Builder code) {
        String name = one.javaName();
        ClassName fields = types.support(Template.FIELDS);
        if (!one.nullable() && !one.isPrimitive()) {
            code.addStatement("$T.requireNonNull($L, $S)", Objects.class, name, name);
        }
        if (one.type() instanceof Type.Decimal decimal) {
            code.addStatement(
                    "$1L = $2T.decimal($1L, $3L, $4L, $1S)", name, fields, decimal.precision(), decimal.scale());
        } else if (one.type() == Type.Simple.TIME || one.type() == Type.Simple.TIMESTAMP_MICROS) {
            code.addStatement("$1L = $2T.inMicros($1L)", name, fields);
        } else if (one.type() == Type.Simple.TIMESTAMP) {
            code.addStatement("$1L = $2T.timestamp($1L)", name, fields);
        } else if (one.type().isTimestamp() || one.type().isDateTime()) {
            if (one.type().digitsOfSeconds() < 9) {
                code.addStatement(
                        "$1L = $2T.cutField($1L, $3L)",
                        name,
                        types.support(Template.FINE_TIMES),
                        one.type().digitsOfSeconds());
            }
        } else if (one.type() instanceof Type.ArrayOf || one.type() instanceof Type.MapOf) {
            code.addStatement("$1L = $2T.$3L($1L)", name, fields, one.type() instanceof Type.MapOf ? "map" : "list");
        }
    }

    private FieldSpec.Builder typeInformation(ClassName self) {
        return Snippets.constant(
                JavaTypes.of(JavaTypes.TYPE_INFORMATION, self),
                "TYPE",
                CodeBlock.of("new $T<>($T.class, SERIALIZER)", types.support(Template.SERIALIZED_TYPE), self));
    }

    private static TypeSpec factory(ClassName self) {
        TypeName any = JavaTypes.of(JavaTypes.TYPE_INFORMATION, WildcardTypeName.subtypeOf(Object.class));
        return TypeSpec.classBuilder("Factory")
                .addJavadoc("Lets Flink find {@link #TYPE} by itself.\n")
                .addModifiers(Modifier.PUBLIC, Modifier.STATIC, Modifier.FINAL)
                .superclass(JavaTypes.of(JavaTypes.flink("api.common.typeinfo", "TypeInfoFactory"), self))
                .addMethod(Snippets.override("createTypeInfo", JavaTypes.of(JavaTypes.TYPE_INFORMATION, self))
                        .addParameter(java.lang.reflect.Type.class, "type")
                        .addParameter(
                                JavaTypes.of(ClassName.get(Map.class), ClassName.get(String.class), any), "parameters")
                        .addStatement("return TYPE")
                        .build())
                .build();
    }

    private static String describe(RecordPlan.Component one) {
        String type = one.type() + (one.nullable() ? ", or null" : "");
        return Snippets.doc(one.description().isEmpty() ? type : one.description() + " (" + type + ")");
    }
}
