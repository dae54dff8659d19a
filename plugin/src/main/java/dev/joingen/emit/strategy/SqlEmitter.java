package dev.joingen.emit.strategy;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import dev.joingen.emit.JavaTypes;
import dev.joingen.emit.sql.SqlQuery;
import dev.joingen.emit.sql.SqlSideMethod;
import dev.joingen.emit.sql.SqlTables;
import dev.joingen.plan.StepPlan;
import java.util.List;
import java.util.Optional;
import javax.lang.model.element.Modifier;

/** A Flink SQL query. */
record SqlEmitter(JavaTypes types) implements StrategyEmitter {
    @Override
    public CodeBlock wire(StepPlan step) {
        return CodeBlock.builder()
                .add(new Stock(types, step).gate(false))
                .addStatement(
                        "return new $T<>(gated, $T.sql()).$L()",
                        types.support("sql.SqlJoin"),
                        types.generated(step.className()),
                        step.bound().key())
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
