package dev.joingen.emit.strategy;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.TypeSpec;
import dev.joingen.emit.java.JavaTypes;
import dev.joingen.emit.java.Snippets;
import dev.joingen.emit.sql.SqlQuery;
import dev.joingen.emit.sql.SqlSideMethod;
import dev.joingen.emit.sql.SqlTables;
import dev.joingen.plan.JoinNode;
import dev.joingen.template.Template;
import javax.lang.model.element.Modifier;

/** A Flink SQL query. */
record SqlEmitter(JavaTypes types, JoinNode step, StepCode code) implements StrategyEmitter {
    @Override
    public CodeBlock wire() {
        return step.bound()
                .match(
                        window -> timed(CodeBlock.of("window()")),
                        session -> {
                            throw new IllegalArgumentException("the strategy sql has no sessions");
                        },
                        interval -> timed(CodeBlock.of(step.needsTimeOrder() ? "intervalInTimeOrder()" : "interval()")),
                        temporal -> timed(CodeBlock.of("temporal($L)", StepCode.maxAge(temporal))),
                        lookup -> code.lookup(lookup, code.newLookup(Template.SQL_LOOKUP_JOIN, sql())),
                        unbounded -> code.unbounded(Template.SQL_UNBOUNDED_JOIN, sql()));
    }

    private CodeBlock sql() {
        return CodeBlock.of("$T.sql()", types.generated(step.className()));
    }

    private CodeBlock timed(CodeBlock call) {
        return CodeBlock.builder()
                .add(code.declareInputs())
                .add(code.declareGated(false))
                .add(Snippets.comment(
                        "Runs " + step.className() + ".QUERY, and computes a result from each of its rows."))
                .addStatement("return new $T<>(gated, $L).$L", types.support(Template.SQL_TIMED_JOIN), sql(), call)
                .build();
    }

    @Override
    public void addMembers(TypeSpec.Builder stepClass) {
        SqlTables tables = SqlTables.of(step);
        ClassName sql = types.support(Template.SQL_STEP);
        stepClass
                .addField(Snippets.constant(
                                ClassName.get(String.class), "QUERY", Snippets.textBlock(new SqlQuery(step).text()))
                        .build())
                .addMethod(MethodSpec.methodBuilder("sql")
                        .addModifiers(Modifier.STATIC)
                        .returns(JavaTypes.of(
                                sql, types.key(step), types.kept(step, step.left()), types.kept(step, step.right())))
                        .addStatement("return new $T<>(QUERY, leftTable(), rightTable())", sql)
                        .build())
                .addMethod(new SqlSideMethod(types, step, tables.left()).emit("leftTable"))
                .addMethod(new SqlSideMethod(types, step, tables.right()).emit("rightTable"));
    }
}
