package dev.joingen.emit;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeSpec;
import dev.joingen.emit.java.JavaTypes;
import dev.joingen.emit.java.Snippets;
import dev.joingen.model.Names;
import dev.joingen.plan.InputPlan;
import dev.joingen.plan.NamedResult;
import dev.joingen.plan.Plan;
import dev.joingen.plan.RecordPlan;
import dev.joingen.plan.SidePlan;
import dev.joingen.relation.Input;
import dev.joingen.template.Template;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import javax.lang.model.element.Modifier;

/** The class that gives a join's results as tables, and takes tables as its inputs. */
record TablesClass(Plan plan, JavaTypes types) {
    private static final ClassName TABLE = JavaTypes.flink("table.api", "Table");
    private static final ClassName ENVIRONMENT = JavaTypes.flink("table.api.bridge.java", "StreamTableEnvironment");

    TypeSpec emit(String name) {
        TypeSpec.Builder type = TypeSpec.classBuilder(name)
                .addJavadoc(
                        "The inputs and the results of {@link $T}, for the Table API.\n",
                        types.generated(plan.joinClass()))
                .addModifiers(Modifier.PUBLIC, Modifier.FINAL)
                .addMethod(Snippets.privateConstructor());
        plan.results().forEach(result -> type.addMethod(toTable(result)));
        plan.inputs().stream()
                .filter(side -> side.role() != SidePlan.Role.TABLE)
                .forEach(side -> type.addMethod(fromTable(side)));
        return type.build();
    }

    private MethodSpec toTable(NamedResult result) {
        TableValues values = new TableValues(types);
        List<RecordPlan.Component> columns = result.row().components();
        String rowtime =
                new Names(columns.stream().map(RecordPlan.Component::name).toArray(String[]::new)).distinct("rowtime");
        List<CodeBlock> arguments = new ArrayList<>(List.of(
                CodeBlock.of("tables"),
                CodeBlock.of("joined.$L()", result.accessor()),
                values.dataType(columns),
                CodeBlock.of("row -> $L", values.toRow(columns, "row", 1))));
        if (!result.changes()) {
            arguments.add(CodeBlock.of("/* rowtime= */ $L", result.timed() ? Snippets.string(rowtime) : "null"));
        }
        String more = result.changes()
                ? " The table takes rows back."
                : result.timed() ? " The table has a further column " + rowtime + ", which is its time attribute." : "";
        return start(result.accessor(), result.description() + more, TABLE)
                .addParameter(types.generated(plan.joinClass()).nestedClass("Result"), "joined")
                .addCode(
                        "return $T.$L($L);\n",
                        types.support(Template.TABLE_BRIDGE),
                        result.changes() ? "ofChanges" : "ofRows",
                        Snippets.arguments(arguments))
                .build();
    }

    private MethodSpec fromTable(InputPlan side) {
        TableValues values = new TableValues(types);
        Input input = side.input();
        ClassName row = types.record(side.row());
        List<RecordPlan.Component> given = input.given().stream()
                .map(field -> side.row().find(field.name()).orElseThrow())
                .toList();
        boolean timed = plan.needsWatermarks(side);
        CodeBlock described = input.isChanging()
                ? CodeBlock.of("new $T<>($L)", types.support(Template.CHANGELOG_INPUT), types.side(side))
                : types.side(side);
        List<CodeBlock> arguments = List.of(
                CodeBlock.of("tables"),
                CodeBlock.of("table"),
                values.dataType(given),
                CodeBlock.of("row -> $L", values.toRecord(row, given, "row", 1)),
                CodeBlock.of("$T.TYPE", row),
                CodeBlock.of(
                        "/* time= */ $L",
                        timed && Objects.requireNonNull(input.time()).field().isGiven()
                                ? Snippets.string(input.time().field().name())
                                : "null"),
                timed
                        ? CodeBlock.of("$T.periodic($L)", types.support(Template.WATERMARKS), described)
                        : CodeBlock.of("/* watermarks= */ null"));
        return start(
                        side.variable(),
                        "The table as " + input.name() + ". Its columns are found by name.",
                        types.given(side))
                .addParameter(TABLE, "table")
                .addCode(
                        "return $T.$L($L);\n",
                        types.support(Template.TABLE_BRIDGE),
                        input.isChanging() ? "changes" : "rows",
                        Snippets.arguments(arguments))
                .build();
    }

    private static MethodSpec.Builder start(String name, String doc, TypeName result) {
        return MethodSpec.methodBuilder(name)
                .addJavadoc("$L\n", Snippets.doc(doc))
                .addModifiers(Modifier.PUBLIC, Modifier.STATIC)
                .returns(result)
                .addParameter(ENVIRONMENT, "tables");
    }
}
