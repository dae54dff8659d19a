package dev.joingen.sqlimport;

import static java.util.Objects.requireNonNull;

import dev.joingen.check.Checker;
import dev.joingen.diagnostic.Diagnostic;
import dev.joingen.diagnostic.Diagnostics;
import dev.joingen.diagnostic.SourceFile;
import dev.joingen.generate.ScriptImporter;
import dev.joingen.model.Names;
import dev.joingen.model.Type;
import dev.joingen.relation.CheckedSpec;
import dev.joingen.relation.Select;
import dev.joingen.spec.Workspace;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.flink.sql.parser.ddl.SqlCreateTable;
import org.apache.flink.sql.parser.dml.RichSqlInsert;
import org.jspecify.annotations.Nullable;

/** Translates a script, and has the spec checked as the build would. What the checker refuses is an error at its place in the script. */
public final class SqlImporter implements ScriptImporter {
    public SqlImporter() {}

    @Override
    public @Nullable String specOf(SourceFile file, Diagnostics diagnostics) {
        return diagnostics.attempt(() -> {
            Script script = new Script(file);
            List<SpecWriter.Output> outputs =
                    script.queries.stream().map(query -> output(script, query)).toList();
            CheckedSpec first = check(SpecWriter.write(script, outputs), file, diagnostics);
            if (first == null) {
                return null;
            }
            for (int i = 0; i < outputs.size(); i++) {
                castToSink(outputs.get(i), first.outputs().get(i).columns());
            }
            Yaml spec = SpecWriter.write(script, outputs);
            script.usedTables()
                    .filter(table -> table.keepsConnectorFor != null)
                    .forEach(
                            table -> diagnostics.warning(
                                    table.place.span(),
                                    table.name + " keeps Flink's connector '" + table.connector()
                                            + "', since joingen's own lacks " + table.keepsConnectorFor,
                                    "add the jars of that connector and its format to the project, such as flink-csv or flink-json, or import the table without that"));
            return check(spec, file, diagnostics) == null ? null : spec.text();
        });
    }

    private static SpecWriter.Output output(Script script, SqlNode statement) {
        RichSqlInsert insert = statement instanceof RichSqlInsert into ? into : null;
        Block rows = new Queries(script, script.relations).of(insert == null ? statement : insert.getSource(), null);
        Table sink = insert == null ? null : sinkOf(script, insert);
        Names distinct = new Names();
        List<String> names = sink == null
                ? rows.columns.stream()
                        .map(column -> distinct.distinct(column.name()))
                        .toList()
                : columnsOf(sink).stream().map(Table.Field::name).toList();
        if (names.size() != rows.columns.size()) {
            throw rows.place.mistake(
                    "the query has " + rows.columns.size() + " columns, and its table " + names.size());
        }
        List<Column> columns = rows.columns;
        rows.columns = IntStream.range(0, names.size())
                .mapToObj(i -> new Column("", names.get(i), columns.get(i).term()))
                .toList();
        // Only one output can have the spec's own join.
        Block block = script.queries.size() > 1 && !rows.steps.isEmpty() ? rows.asView() : rows.withColumnsOfTop();
        return new SpecWriter.Output(block, sink);
    }

    private static Table sinkOf(Script script, RichSqlInsert insert) {
        Place place = script.place(insert.getTargetTable());
        if (!(insert.getTargetTable() instanceof SqlIdentifier name
                && script.relations.get(Script.nameOf(name)) instanceof SqlCreateTable statement)) {
            throw place.mistake("the script creates no such table");
        }
        Table sink = script.table(statement);
        SqlNodeList listed = insert.getTargetColumnList();
        if (insert.isOverwrite()
                || !insert.getStaticPartitions().isEmpty()
                || (listed != null
                        && !listed.stream()
                                .map(SqlNode::toString)
                                .toList()
                                .equals(columnsOf(sink).stream()
                                        .map(Table.Field::name)
                                        .toList()))) {
            throw place.mistake(
                    "a spec's output adds whole rows",
                    "leave out OVERWRITE and PARTITION, and give all columns in their order");
        }
        return sink;
    }

    private static List<Table.Field> columnsOf(Table sink) {
        return sink.fields.stream()
                .filter(field -> field.expression() == null && field.metadata() == null)
                .toList();
    }

    /** Flink widens each value to its column's type. */
    private static void castToSink(SpecWriter.Output output, List<Select.Column> typed) {
        Table sink = output.sink();
        Block block = output.block();
        if (sink == null) {
            return;
        }
        List<Column> columns = new ArrayList<>(block.columns);
        for (int i = 0; i < columns.size(); i++) {
            Term term = columns.get(i).term();
            Type wanted = requireNonNull(columnsOf(sink).get(i).type());
            if (!wanted.equals(typed.get(i).formula().type()) && !wanted.isNested()) {
                Term cast = new Term.Call("CAST()", List.of(term, new Term.Word(SqlTypes.text(wanted))), block.place);
                columns.set(i, columns.get(i).with(cast));
                block.top = block.top == null ? null : block.top.with(term, cast);
            }
        }
        block.columns = columns;
    }

    private static @Nullable CheckedSpec check(Yaml spec, SourceFile script, Diagnostics diagnostics) {
        Diagnostics found = new Diagnostics();
        CheckedSpec checked = new Checker(Workspace.EMPTY, found, "imported", (join, step) -> Optional.empty())
                .check(new SourceFile("imported.yaml", spec.text()));
        found.all().stream()
                .filter(one -> one.severity() == Diagnostic.Severity.ERROR)
                .forEach(error -> diagnostics.error(
                        spec.origin(error.span()).map(Place::span).orElse(script.start()),
                        "a spec cannot have this: " + error.message(),
                        error.hint()));
        return checked;
    }
}
