package dev.joingen.emit;

import static java.util.Objects.requireNonNull;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeName;
import dev.joingen.plan.Plan;
import dev.joingen.plan.RecordPlan;
import dev.joingen.plan.SidePlan;
import dev.joingen.plan.StepPlan;
import dev.joingen.spec.Type;
import dev.joingen.spec.Type.Simple;
import dev.joingen.spec.Workspace;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** The Java names of a plan's types and classes. */
public final class JavaTypes {
    public static final ClassName DATA_STREAM = flink("streaming.api.datastream", "DataStream");
    public static final ClassName TYPE_INFORMATION = flink("api.common.typeinfo", "TypeInformation");

    private final Plan plan;

    public JavaTypes(Plan plan) {
        this.plan = plan;
    }

    Plan plan() {
        return plan;
    }

    public static ClassName flink(String packageName, String name, String... nested) {
        return ClassName.get("org.apache.flink." + packageName, name, nested);
    }

    public static TypeName of(ClassName generic, TypeName... arguments) {
        return ParameterizedTypeName.get(generic, arguments);
    }

    public static ClassName of(Workspace.ClassPlace place) {
        return ClassName.get(
                place.packageName(),
                place.names().get(0),
                place.names().stream().skip(1).toArray(String[]::new));
    }

    /** A class of the support package, by its path there, such as {@code join.Step}. */
    public ClassName support(String path) {
        String name = plan.join().packageName() + ".support." + path;
        int dot = name.lastIndexOf('.');
        return ClassName.get(name.substring(0, dot), name.substring(dot + 1));
    }

    /** A top-level generated class. */
    public ClassName generated(String name) {
        return ClassName.get(plan.join().packageName(), name);
    }

    public ClassName record(RecordPlan record) {
        return generated(record.name());
    }

    public ClassName nested(StepPlan step, String name) {
        return generated(step.className()).nestedClass(name);
    }

    public ClassName kept(StepPlan step, SidePlan side) {
        return nested(step, side.kept().name());
    }

    public TypeName key(StepPlan step) {
        if (step.link().joinsPrevious()) {
            return key(plan.steps().get(plan.steps().indexOf(step) - 1));
        }
        return step.hasPlainKey()
                ? boxed(step.key().components().get(0).type())
                : nested(step, step.key().name());
    }

    /** A row, or a change to one. */
    public TypeName element(TypeName row, boolean changes) {
        return changes ? of(support("Change"), row) : row;
    }

    public TypeName stream(TypeName row, boolean changes) {
        return of(DATA_STREAM, element(row, changes));
    }

    /** What the join is given for an input: a stream, or a table. */
    public TypeName given(SidePlan side) {
        return side.role() == SidePlan.Role.TABLE
                ? of(support("lookup.LookupTable"), record(side.row()))
                : stream(record(side.row()), side.input().isChanging());
    }

    /** The constant through which an input enters the join. */
    public CodeBlock side(SidePlan side) {
        return CodeBlock.of(
                "$T.$L",
                generated(plan.stepOf(side).className()),
                side.kept().name().toUpperCase(Locale.ROOT));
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
        if (type instanceof Type.ArrayOf array) {
            return of(ClassName.get(List.class), boxed(array.element()));
        }
        if (type instanceof Type.MapOf map) {
            return of(ClassName.get(Map.class), boxed(map.key()), boxed(map.value()));
        }
        if (type instanceof Type.RowOf row) {
            return record(row(row));
        }
        if (!(type instanceof Simple simple)) {
            return ClassName.get(BigDecimal.class);
        }
        return switch (simple) {
            case SHORT -> ClassName.get(Short.class);
            case INT -> ClassName.get(Integer.class);
            case LONG -> ClassName.get(Long.class);
            case FLOAT -> ClassName.get(Float.class);
            case DOUBLE -> ClassName.get(Double.class);
            case STRING -> ClassName.get(String.class);
            case BOOLEAN, NULL -> ClassName.get(Boolean.class);
            case DATE -> ClassName.get(LocalDate.class);
            case TIMESTAMP -> ClassName.get(Instant.class);
            case BYTES -> support("Bytes");
        };
    }
}
