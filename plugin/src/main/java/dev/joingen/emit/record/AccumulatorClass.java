package dev.joingen.emit.record;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.FieldSpec;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.ParameterSpec;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeSpec;
import com.palantir.javapoet.WildcardTypeName;
import dev.joingen.emit.expr.Access;
import dev.joingen.emit.expr.Expressions;
import dev.joingen.emit.java.JavaTypes;
import dev.joingen.emit.java.Snippets;
import dev.joingen.model.AggregateCall;
import dev.joingen.model.Expr;
import dev.joingen.model.Type;
import dev.joingen.plan.RecordPlan;
import dev.joingen.template.Template;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.stream.Stream;
import javax.lang.model.element.Modifier;

/** A group's mutable accumulator, with its serializer, and the code that feeds and reads it. */
public final class AccumulatorClass {
    /** Bytes of heap for the object, and for each of its fields. */
    private static final int OBJECT = 24;

    private static final int FIELD = 48;

    private final JavaTypes types;
    private final ClassName self;
    private final boolean retracts;
    private final List<AccumulatedValue> values;

    /** Which of a large group's values its operator moves into pages. */
    public enum Paging {
        NONE,
        /** A changelog gives a result at each change, which must not read all pages. */
        UNLESS_ALL_ARE_NEEDED,
        /** A window gives its result once. */
        ALL_VALUES
    }

    /** The class is nested in its owner. */
    public AccumulatorClass(
            JavaTypes types, ClassName owner, List<AggregateCall> calls, boolean retracts, Paging paging) {
        this.types = types;
        this.self = owner.nestedClass("Accumulator");
        this.retracts = retracts;
        this.values = calls.stream()
                .map(call -> new AccumulatedValue(types, call, retracts, paging))
                .toList();
    }

    public ClassName name() {
        return self;
    }

    /** A savepoint finds the serializer by the role. */
    public TypeSpec emit(String role) {
        List<RecordPlan.Component> components = Stream.concat(
                        Stream.of(new RecordPlan.Component("rows", "rows", Type.Simple.LONG, false, "")),
                        values.stream().map(AccumulatedValue::component))
                .toList();
        TypeSpec.Builder type = TypeSpec.classBuilder(self)
                .addJavadoc("What is known of one group's rows.\n")
                .addModifiers(Modifier.STATIC, Modifier.FINAL)
                .addField(Snippets.constant(
                                JavaTypes.of(types.support(Template.ROW_SERIALIZER), self),
                                "SERIALIZER",
                                CodeBlock.of("new $T()", self.nestedClass("Serializer")))
                        .build())
                .addFields(values.stream()
                        .filter(AccumulatedValue::isOrdered)
                        .map(AccumulatedValue::order)
                        .toList())
                .addField(long.class, "rows")
                .addFields(values.stream().map(AccumulatedValue::field).toList());
        MethodSpec.Builder constructor =
                MethodSpec.constructorBuilder().addParameter(long.class, "rows").addStatement("this.rows = rows");
        Map<String, ClassName> sums = new HashMap<>();
        MethodSpec.Builder merge =
                MethodSpec.methodBuilder("merge").addParameter(self, "more").addStatement("rows += more.rows");
        for (AccumulatedValue value : values) {
            constructor
                    .addParameter(value.parameterType(), value.name())
                    .addStatement("this.$L = $L", value.name(), value.initial());
            value.sumClass().ifPresent(sum -> sums.put(value.name(), sum));
            merge.addStatement(value.merging());
        }
        if (keepsValues()) {
            type.addField(FieldSpec.builder(long.class, "valueBytes")
                    .addJavadoc("About how much heap the kept values take.\n")
                    .build());
            constructor.addStatement("measure()");
            type.addMethod(MethodSpec.methodBuilder("measure")
                    .addStatement(
                            "valueBytes = $L",
                            values.stream()
                                    .filter(AccumulatedValue::keepsValues)
                                    .map(AccumulatedValue::measuredBytes)
                                    .collect(CodeBlock.joining("$W+ ")))
                    .build());
        }
        return type.addMethod(constructor.build())
                .addMethods(values.stream()
                        .flatMap(value -> value.adding().stream())
                        .toList())
                .addMethod(merge.build())
                .addType(new Serializers(types, self, role, components, sums).emit())
                .build();
    }

    private boolean keepsValues() {
        return values.stream().anyMatch(AccumulatedValue::keepsValues);
    }

    /** The methods by which an operator makes, weighs and stores accumulators. */
    public List<MethodSpec> methods() {
        List<CodeBlock> nothing = Stream.concat(
                        Stream.of(CodeBlock.of("0")), values.stream().map(AccumulatedValue::nothing))
                .toList();
        CodeBlock.Builder bytes = CodeBlock.builder().add("$L", OBJECT + FIELD * values.size());
        if (keepsValues()) {
            bytes.add(" + accumulator.valueBytes");
        }
        values.stream()
                .flatMap(value -> value.bytesOfExtreme("accumulator").stream())
                .forEach(size -> bytes.add("$W+ $L", size));
        return List.of(
                Snippets.override("create", self)
                        .addCode("return new $T($L);\n", self, Snippets.arguments(nothing))
                        .build(),
                Snippets.override("footprint", TypeName.LONG)
                        .addParameter(self, "accumulator")
                        .addStatement("return $L", bytes.build())
                        .build(),
                Snippets.override("accumulatorSerializer", JavaTypes.of(types.support(Template.ROW_SERIALIZER), self))
                        .addStatement("return $T.SERIALIZER", self)
                        .build());
    }

    /**
     * The statements that fold one row into the accumulator that has this name. Where rows can be taken back, they read {@code sign}. What can
     * throw is worked out first, so that a rejected row leaves the accumulator as it was.
     */
    public CodeBlock adding(String accumulator, Expressions row) {
        String sign = retracts ? "sign" : "1";
        CodeBlock.Builder first = CodeBlock.builder();
        CodeBlock.Builder code = CodeBlock.builder().addStatement("$L.rows += $L", accumulator, sign);
        for (AccumulatedValue value : values) {
            AggregateCall call = value.call();
            boolean canThrow =
                    call.formulas().anyMatch(formula -> formula.expr().canThrow());
            CodeBlock counts = call.filter() == null ? null : row.test(call.filter(), value.name() + " filter");
            if (counts != null) {
                if (canThrow) {
                    first.addStatement("boolean $LCounts = $L", value.name(), counts);
                    counts = CodeBlock.of("$LCounts", value.name());
                }
                code.beginControlFlow("if ($L)", counts);
            }
            if (call.value() == null) {
                code.addStatement("$L.$L += $L", accumulator, value.name(), sign);
            } else {
                CodeBlock added = row.value(call.value(), value.name() + " value");
                if (canThrow) {
                    first.add(
                            "$T $LValue = $L;\n",
                            types.boxed(call.value().type()),
                            value.name(),
                            counts == null ? added : CodeBlock.of("!$L ? null : $L", counts, added));
                    added = CodeBlock.of("$LValue", value.name());
                }
                code.add("$L.$L($L$L);\n", accumulator, value.adder(), added, retracts ? ", sign" : "");
            }
            if (counts != null) {
                code.endControlFlow();
            }
        }
        return first.add(code.build()).build();
    }

    /** The methods by which an operator folds rows and merges accumulators. */
    public List<MethodSpec> foldingMethods(ParameterSpec row, Expressions ofRow) {
        return List.of(
                Snippets.override("add", TypeName.VOID)
                        .addParameter(self, "accumulator")
                        .addParameter(row)
                        .addParameter(int.class, "sign")
                        .addCode(adding("accumulator", ofRow))
                        .build(),
                Snippets.override("merge", TypeName.VOID)
                        .addParameter(self, "accumulator")
                        .addParameter(self, "more")
                        .addStatement("accumulator.merge(more)")
                        .build(),
                Snippets.override("isEmpty", TypeName.BOOLEAN)
                        .addParameter(self, "accumulator")
                        .addStatement("return accumulator.rows <= 0")
                        .build());
    }

    /** It is empty unless the leaf is a call's result. */
    public Optional<Access> result(String accumulator, Expr leaf) {
        return values.stream()
                .filter(value -> leaf instanceof Expr.Ref ref
                        && ref.field().equals(value.call().result()))
                .findFirst()
                .map(value -> value.result(accumulator));
    }

    /** The methods by which an operator keeps a large group's values in pages, if it has any such. */
    public List<MethodSpec> pagingMethods() {
        List<CodeBlock> paged = values.stream()
                .filter(AccumulatedValue::isPaged)
                .map(value -> value.pagedValues("accumulator"))
                .toList();
        TypeName map = JavaTypes.of(
                ClassName.get(NavigableMap.class), WildcardTypeName.subtypeOf(Object.class), ClassName.get(Long.class));
        return paged.isEmpty()
                ? List.of()
                : List.of(
                        Snippets.override("pagedValues", JavaTypes.of(ClassName.get(List.class), map))
                                .addParameter(self, "accumulator")
                                .addCode("return $T.of($L);\n", List.class, Snippets.arguments(paged))
                                .build(),
                        Snippets.override("needsAllValues", TypeName.BOOLEAN)
                                .addStatement(
                                        "return $L",
                                        values.stream().anyMatch(value -> value.isPaged() && value.needsAllValues()))
                                .build(),
                        Snippets.override("measureAgain", TypeName.VOID)
                                .addParameter(self, "accumulator")
                                .addStatement("accumulator.measure()")
                                .build());
    }
}
