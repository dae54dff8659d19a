package dev.joingen.emit.strategy;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import dev.joingen.emit.JavaTypes;
import dev.joingen.emit.Snippets;
import dev.joingen.emit.sql.SqlQuery;
import dev.joingen.emit.sql.SqlSideMethod;
import dev.joingen.emit.sql.SqlTables;
import dev.joingen.plan.StepPlan;
import dev.joingen.spec.Bound;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import javax.lang.model.element.Modifier;

/** A Flink SQL query. */
record SqlEmitter(JavaTypes types) implements StrategyEmitter {
    @Override
    public CodeBlock wire(StepPlan step) {
        Parts parts = new Parts(types, step);
        CodeBlock sql = CodeBlock.of("$T.sql()", types.generated(step.className()));
        if (step.bound() instanceof Bound.Unbounded) {
            List<CodeBlock> arguments = Stream.concat(parts.changingSides().stream(), Stream.of(sql))
                    .toList();
            return CodeBlock.of("return $T.of($L);\n", types.support("sql.SqlChanges"), Snippets.arguments(arguments));
        }
        if (step.bound() instanceof Bound.Lookup lookup) {
            return parts.lookup(types.support("sql.SqlLookup"), lookup, CodeBlock.of(", $L", sql));
        }
        boolean temporal = step.bound() instanceof Bound.Temporal;
        return CodeBlock.builder()
                .add(
                        temporal
                                ? CodeBlock.of(
                                        "var gated = $T.ofVersions($L);\n",
                                        types.support("join.Gated"),
                                        parts.versions())
                                : new Stock(types, step).gate(false))
                .addStatement(
                        "return new $T<>(gated, $L).$L($L)",
                        types.support("sql.SqlJoin"),
                        sql,
                        step.bound().key(),
                        temporal ? parts.maxAge() : "")
                .build();
    }

    @Override
    public List<MethodSpec> members(StepPlan step) {
        SqlTables tables = SqlTables.of(step);
        ClassName sql = types.support("sql.SqlStep");
        MethodSpec whole = MethodSpec.methodBuilder("sql")
                .addModifiers(Modifier.STATIC)
                .returns(JavaTypes.of(
                        sql, types.key(step), types.kept(step, step.left()), types.kept(step, step.right())))
                .addStatement(
                        "return new $1T<>($1T.queryOf($2T.class), leftTable(), rightTable())",
                        sql,
                        types.generated(step.className()))
                .build();
        return List.of(
                whole,
                new SqlSideMethod(types, step, tables.left()).emit("leftTable"),
                new SqlSideMethod(types, step, tables.right()).emit("rightTable"));
    }

    @Override
    public Optional<String> query(StepPlan step) {
        return Optional.of(new SqlQuery(step).text());
    }
}
