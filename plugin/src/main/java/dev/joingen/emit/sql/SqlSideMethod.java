package dev.joingen.emit.sql;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import dev.joingen.emit.java.JavaTypes;
import dev.joingen.emit.java.Snippets;
import dev.joingen.model.Type;
import dev.joingen.model.Type.Simple;
import dev.joingen.plan.JoinNode;
import dev.joingen.plan.RecordPlan;
import dev.joingen.template.Template;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import javax.lang.model.element.Modifier;

/** Emits the method that describes one side's table. */
public record SqlSideMethod(JavaTypes types, JoinNode step, SqlTables.Table table) {
    private static final ClassName DATA_TYPES = JavaTypes.flink("table.api", "DataTypes");
    private static final ClassName ROW = JavaTypes.flink("types", "Row");

    public MethodSpec emit(String name) {
        ClassName side = types.support(Template.SQL_SIDE);
        ClassName kept = types.kept(step, table.side());
        List<CodeBlock> columns = new ArrayList<>();
        List<CodeBlock> keys = new ArrayList<>();
        for (int i = 0; i < table.keys().size(); i++) {
            RecordPlan.Component part = step.key().components().get(i);
            String value = step.hasPlainKey() ? "key" : "key." + part.javaName() + "()";
            boolean text = !part.type().isSqlKey();
            columns.add(column(table.keys().get(i), text ? Simple.STRING : part.type()));
            keys.add(CodeBlock.of("$L$L", value, text ? ".toString()" : ""));
        }
        List<CodeBlock> written = new ArrayList<>();
        List<CodeBlock> read = new ArrayList<>();
        if (table.packed() != null) {
            columns.add(column(table.packed(), Simple.BYTES));
            written.add(CodeBlock.of("$T.pack(kept, $T.SERIALIZER)", side, kept));
        }
        table.fields().forEach((field, column) -> {
            RecordPlan.Component one = table.side().kept().find(field).orElseThrow();
            columns.add(column(column, one.type()));
            read.add(CodeBlock.of("row.getFieldAs($L)", written.size()));
            written.add(CodeBlock.of("kept.$L()", one.javaName()));
        });
        boolean timed = table.side().timed();
        if (timed) {
            read.add(CodeBlock.of("row.<$T>getFieldAs($L).toEpochMilli()", Instant.class, written.size()));
        }
        columns.add(column(table.marker(), timed ? Simple.TIMESTAMP : Simple.BOOLEAN));
        written.add(timed ? CodeBlock.of("$T.ofEpochMilli(kept.time())", Instant.class) : CodeBlock.of("true"));
        List<CodeBlock> arguments = List.of(
                Snippets.string(table.name()),
                CodeBlock.of("$T.of($L)", List.class, Snippets.arguments(columns)),
                CodeBlock.of("$L", keys.size()),
                CodeBlock.of("key -> $T.of($L)", ROW, Snippets.arguments(keys)),
                CodeBlock.of("kept -> $T.of($L)", ROW, Snippets.arguments(written)),
                table.packed() != null
                        ? CodeBlock.of("row -> $T.unpack(row.getFieldAs(0), $T.SERIALIZER)", side, kept)
                        : CodeBlock.of("row -> new $T($L)", kept, Snippets.arguments(read)));
        return MethodSpec.methodBuilder(name)
                .addModifiers(Modifier.PRIVATE, Modifier.STATIC)
                .returns(JavaTypes.of(side, types.key(step), kept))
                .addCode("return new $T<>($L);\n", side, Snippets.arguments(arguments))
                .build();
    }

    private static CodeBlock column(String name, Type type) {
        String sql = SqlExpressions.type(type);
        return CodeBlock.of(
                "$1T.FIELD($2S, $1T.$3L)", DATA_TYPES, name, sql.endsWith(")") ? sql.replace(",", ", ") : sql + "()");
    }
}
