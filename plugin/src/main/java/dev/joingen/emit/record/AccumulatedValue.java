package dev.joingen.emit.record;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.FieldSpec;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.TypeName;
import dev.joingen.emit.expr.Access;
import dev.joingen.emit.java.JavaTypes;
import dev.joingen.emit.java.Snippets;
import dev.joingen.model.AggregateCall;
import dev.joingen.model.Field;
import dev.joingen.model.JavaNames;
import dev.joingen.model.Type;
import dev.joingen.plan.RecordPlan;
import dev.joingen.template.Template;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import javax.lang.model.element.Modifier;

/**
 * The code for one call in an accumulator class. The call has one field, which is a count, a sum, an extreme, or the values with their copies.
 *
 * @param retracts whether rows can be taken back
 * @param paging which values the operator can move into pages
 */
record AccumulatedValue(JavaTypes types, AggregateCall call, boolean retracts, AccumulatorClass.Paging paging) {
    String name() {
        return JavaNames.lowerCamel(call.result().name());
    }

    String adder() {
        return "add" + JavaNames.upperCamel(call.result().name());
    }

    boolean keepsValues() {
        return call.keepsValues(retracts);
    }

    private Type valueType() {
        return Objects.requireNonNull(call.value()).type();
    }

    private ClassName multisets() {
        return types.support(Template.MULTISETS);
    }

    /** Whether its values are compared, and not only told apart. */
    boolean isOrdered() {
        return switch (call.kind()) {
            case COUNT, SUM -> false;
            // Only their order knows that 0.0 and -0.0 are one value.
            case COUNT_DISTINCT, SUM_DISTINCT -> hasFloatingPart(valueType()) || isPaged();
            case MIN, MAX, ARRAY, ARRAY_DISTINCT -> true;
        };
    }

    boolean isPaged() {
        return keepsValues()
                && (paging == AccumulatorClass.Paging.ALL_VALUES
                        || (paging == AccumulatorClass.Paging.UNLESS_ALL_ARE_NEEDED && !needsAllValues()));
    }

    /** Whether its result needs more than the first of its values, or their number. */
    boolean needsAllValues() {
        return keepsValues()
                && !Set.of(AggregateCall.Kind.MIN, AggregateCall.Kind.MAX, AggregateCall.Kind.COUNT_DISTINCT)
                        .contains(call.kind());
    }

    /** Its values, beginning with the one that its result needs. */
    CodeBlock pagedValues(String accumulator) {
        return CodeBlock.of(
                "$L.$L$L", accumulator, name(), call.kind() == AggregateCall.Kind.MAX ? ".descendingMap()" : "");
    }

    private static boolean hasFloatingPart(Type type) {
        return type.match(
                Type::isFloating,
                decimal -> false,
                array -> hasFloatingPart(array.element()),
                map -> hasFloatingPart(map.key()) || hasFloatingPart(map.value()),
                row -> row.members().stream().anyMatch(member -> hasFloatingPart(member.type())));
    }

    /** The class of its field, if that is a sum which needs one to stay exact. */
    Optional<ClassName> sumClass() {
        Type type = call.result().type();
        return call.kind() != AggregateCall.Kind.SUM || type instanceof Type.Decimal
                ? Optional.empty()
                : Optional.of(types.support(type.isWhole() ? Template.LONG_SUM : Template.DOUBLE_SUM));
    }

    /** The type of the constructor's parameter. */
    TypeName parameterType() {
        return sumClass()
                .map(TypeName.class::cast)
                .orElseGet(() -> types.java(component().type(), component().nullable()));
    }

    private String orderName() {
        return JavaNames.constant(call.result().name()) + "_ORDER";
    }

    FieldSpec order() {
        Orders orders = new Orders(types);
        CodeBlock order = call.descending().isEmpty()
                ? orders.of(valueType())
                : orders.of((Type.RowOf) valueType(), call.descending());
        return Snippets.constant(
                        JavaTypes.of(ClassName.get(Comparator.class), types.boxed(valueType())), orderName(), order)
                .addModifiers(Modifier.PRIVATE)
                .build();
    }

    /** As the serializer has it. */
    RecordPlan.Component component() {
        Field result = call.result();
        return keepsValues()
                ? new RecordPlan.Component(
                        name(), result.name(), new Type.MapOf(valueType(), Type.Simple.LONG), false, "")
                : new RecordPlan.Component(name(), result.name(), result.type(), result.nullable(), "");
    }

    FieldSpec field() {
        TypeName type = keepsValues() && isOrdered()
                ? JavaTypes.of(ClassName.get(NavigableMap.class), types.boxed(valueType()), ClassName.get(Long.class))
                : parameterType();
        FieldSpec.Builder field = FieldSpec.builder(type, name());
        call.formulas().findFirst().ifPresent(formula -> field.addJavadoc("$L\n", Snippets.doc(formula.text())));
        return (keepsValues() || sumClass().isPresent() ? field.addModifiers(Modifier.FINAL) : field).build();
    }

    /** What the constructor gets for a group without rows. */
    CodeBlock nothing() {
        if (keepsValues()) {
            return CodeBlock.of("$T.of()", Map.class);
        }
        if (sumClass().isPresent()) {
            return CodeBlock.of("new $T()", sumClass().get());
        }
        return call.result().type() instanceof Type.Decimal decimal
                        && !call.result().nullable()
                ? CodeBlock.of("$T.valueOf(0, $L)", BigDecimal.class, decimal.scale())
                : CodeBlock.of(call.result().nullable() ? "null" : "0");
    }

    /** The field's value, from the constructor's parameter. */
    CodeBlock initial() {
        if (!keepsValues()) {
            return CodeBlock.of("$L", name());
        }
        return isOrdered()
                ? CodeBlock.of("$T.sorted($L, $L)", multisets(), name(), orderName())
                : CodeBlock.of("$T.hashed($L)", multisets(), name());
    }

    private CodeBlock sizer() {
        return new Footprints(types).sizer(valueType(), 1);
    }

    /** The heap that its values take, measured one by one. */
    CodeBlock measuredBytes() {
        return CodeBlock.of("$T.footprint($L, $L)", multisets(), name(), sizer());
    }

    /** The heap that its one value takes, if that is an extreme whose size varies. */
    Optional<CodeBlock> bytesOfExtreme(String accumulator) {
        return isOrdered() && !keepsValues() && Footprints.varies(valueType())
                ? Optional.of(new Footprints(types).size(valueType(), accumulator + "." + name(), 1))
                : Optional.empty();
    }

    /** The method that takes one row's value. A count has none. */
    Optional<MethodSpec> adding() {
        if (call.value() == null) {
            return Optional.empty();
        }
        boolean nullable = call.value().expr().nullable() || (isOrdered() && !keepsValues());
        boolean takesNull = call.kind() == AggregateCall.Kind.ARRAY || call.kind() == AggregateCall.Kind.ARRAY_DISTINCT;
        MethodSpec.Builder method =
                MethodSpec.methodBuilder(adder()).addParameter(types.java(valueType(), nullable), "value");
        if (retracts) {
            method.addParameter(int.class, "sign");
        }
        List<CodeBlock> tests =
                new ArrayList<>(nullable && !takesNull ? List.of(CodeBlock.of("value != null")) : List.of());
        if (isOrdered() && !keepsValues()) {
            tests.add(CodeBlock.of(
                    "($1L == null || $2L.compare(value, $1L) $3L 0)",
                    name(),
                    orderName(),
                    call.kind() == AggregateCall.Kind.MIN ? "<" : ">"));
        }
        return Optional.of((tests.isEmpty()
                        ? method.addStatement(addition())
                        : method.beginControlFlow("if ($L)", CodeBlock.join(tests, " && "))
                                .addStatement(addition())
                                .endControlFlow())
                .build());
    }

    private CodeBlock addition() {
        if (keepsValues()) {
            return CodeBlock.of(
                    "valueBytes += $T.add($L, value, $L, $L)", multisets(), name(), retracts ? "sign" : "1", sizer());
        }
        if (isOrdered()) {
            return CodeBlock.of("$L = value", name());
        }
        return valueType() instanceof Type.Decimal
                ? CodeBlock.of("$1L = $1L.add($2L)", name(), retracts ? "sign > 0 ? value : value.negate()" : "value")
                : CodeBlock.of("$L.add(value, $L)", name(), retracts ? "sign" : "1");
    }

    /** The statement that adds what the accumulator {@code more} has. */
    CodeBlock merging() {
        if (keepsValues()) {
            return CodeBlock.of("valueBytes += $1T.merge($2L, more.$2L, $3L)", multisets(), name(), sizer());
        }
        if (isOrdered()) {
            return CodeBlock.of("$L(more.$L)", adder(), name());
        }
        if (sumClass().isPresent()) {
            return CodeBlock.of("$1L.merge(more.$1L)", name());
        }
        return CodeBlock.of(
                call.result().type() instanceof Type.Decimal ? "$1L = $1L.add(more.$1L)" : "$1L += more.$1L", name());
    }

    /** The call's result, read from the accumulator that has this name. */
    Access result(String accumulator) {
        Field result = call.result();
        CodeBlock field = CodeBlock.of("$L.$L", accumulator, name());
        CodeBlock value = !keepsValues()
                ? field
                : switch (call.kind()) {
                    case MIN -> CodeBlock.of("$T.first($L)", multisets(), field);
                    case MAX -> CodeBlock.of("$T.last($L)", multisets(), field);
                    case COUNT_DISTINCT -> CodeBlock.of("$T.count($L)", multisets(), field);
                    case SUM_DISTINCT ->
                        result.type() instanceof Type.Decimal decimal
                                ? CodeBlock.of("$T.sumOfDecimals($L, $L)", multisets(), field, decimal.scale())
                                : CodeBlock.of(
                                        "$T.sumOf$Ls($L)",
                                        multisets(),
                                        JavaNames.upperCamel(result.type().toString()),
                                        field);
                    case ARRAY, ARRAY_DISTINCT ->
                        CodeBlock.of(
                                "$T.$L($L, $L)",
                                multisets(),
                                call.kind() == AggregateCall.Kind.ARRAY ? "array" : "distinctArray",
                                field,
                                call.descending().isEmpty()
                                        ? CodeBlock.of("$T.identity()", Function.class)
                                        : CodeBlock.of("$T::element", types.boxed(valueType())));
                    case COUNT, SUM -> throw new IllegalArgumentException(call.kind() + " keeps no values");
                };
        return new Access(
                null, value, result.nullable() || !types.boxed(result.type()).isBoxedPrimitive(), result.nullable());
    }
}
