package dev.joingen.emit.java;

import static java.util.Objects.requireNonNull;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeName;
import dev.joingen.model.ClassPlace;
import dev.joingen.model.Routine;
import dev.joingen.model.Type;
import dev.joingen.model.Type.Simple;
import dev.joingen.plan.InputPlan;
import dev.joingen.plan.JoinNode;
import dev.joingen.plan.Plan;
import dev.joingen.plan.RecordPlan;
import dev.joingen.plan.SidePlan;
import dev.joingen.template.Template;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.List;
import java.util.Map;

/** The Java names of a plan's types and classes. */
public final class JavaTypes {
    public static final ClassName DATA_STREAM = flink("streaming.api.datastream", "DataStream");
    public static final ClassName TYPE_INFORMATION = flink("api.common.typeinfo", "TypeInformation");

    private final Plan plan;

    public JavaTypes(Plan plan) {
        this.plan = plan;
    }

    public Plan plan() {
        return plan;
    }

    public static ClassName flink(String packageName, String name, String... nested) {
        return ClassName.get("org.apache.flink." + packageName, name, nested);
    }

    public static TypeName of(ClassName generic, TypeName... arguments) {
        return ParameterizedTypeName.get(generic, arguments);
    }

    public static ClassName of(ClassPlace place) {
        return ClassName.get(
                place.packageName(),
                place.names().get(0),
                place.names().stream().skip(1).toArray(String[]::new));
    }

    public ClassName support(Template template) {
        return template.in(plan.supportPackage());
    }

    /** The class whose static method computes a built-in function. */
    public ClassName ownerOf(Routine routine) {
        return Template.relocated(routine.owner(), plan.supportPackage());
    }

    /** A top-level generated class. */
    public ClassName generated(String name) {
        return ClassName.get(plan.spec().packageName(), name);
    }

    public ClassName record(RecordPlan record) {
        return generated(record.name());
    }

    public ClassName nested(JoinNode step, String name) {
        return generated(step.className()).nestedClass(name);
    }

    public ClassName kept(JoinNode step, SidePlan side) {
        return nested(step, side.kept().name());
    }

    public TypeName key(JoinNode step) {
        return step.hasPlainKey()
                ? boxed(step.key().components().get(0).type())
                : nested(step.keyOwner(), step.key().name());
    }

    /** A row, or a change to one. */
    public TypeName element(TypeName row, boolean changes) {
        return changes ? of(support(Template.CHANGE), row) : row;
    }

    public TypeName stream(TypeName row, boolean changes) {
        return of(DATA_STREAM, element(row, changes));
    }

    /** The streams of an operator that sets these sides' late rows aside. */
    public TypeName streams(InputPlan left, InputPlan right, TypeName result) {
        return of(support(Template.JOIN_STREAMS), record(left.row()), record(right.row()), result);
    }

    /** What the join is given for an input: a stream, or a table. */
    public TypeName given(InputPlan side) {
        return side.role() == SidePlan.Role.TABLE
                ? of(support(Template.LOOKUP_TABLE), record(side.row()))
                : stream(record(side.row()), side.input().isChanging());
    }

    /** The constant through which an input enters the join. */
    public CodeBlock side(InputPlan side) {
        return CodeBlock.of("$T.$L", generated(side.step().className()), side.constant());
    }

    /** The constant that describes the step which an input enters. */
    public CodeBlock step(SidePlan side) {
        return CodeBlock.of("$T.STEP", generated(side.step().className()));
    }

    public RecordPlan row(Type.RowOf type) {
        return requireNonNull(plan.rowTypes().get(type));
    }

    /** Primitive where it cannot be NULL. */
    public TypeName java(Type type, boolean nullable) {
        TypeName boxed = boxed(type);
        return !nullable && boxed.isBoxedPrimitive() ? boxed.unbox() : boxed;
    }

    public TypeName boxed(Type type) {
        return type.match(
                this::boxedSimple,
                decimal -> ClassName.get(BigDecimal.class),
                array -> of(ClassName.get(List.class), boxed(array.element())),
                map -> of(ClassName.get(Map.class), boxed(map.key()), boxed(map.value())),
                row -> record(row(row)));
    }

    private TypeName boxedSimple(Simple simple) {
        return switch (simple) {
            case SHORT -> ClassName.get(Short.class);
            case INT -> ClassName.get(Integer.class);
            case LONG -> ClassName.get(Long.class);
            case FLOAT -> ClassName.get(Float.class);
            case DOUBLE -> ClassName.get(Double.class);
            case STRING -> ClassName.get(String.class);
            case BOOLEAN, NULL -> ClassName.get(Boolean.class);
            case DATE -> ClassName.get(LocalDate.class);
            case TIME -> ClassName.get(LocalTime.class);
            case BYTES -> support(Template.BYTES);
            default -> ClassName.get(simple.isTimestamp() ? Instant.class : LocalDateTime.class);
        };
    }
}
