package dev.joingen.sqlimport;

import dev.joingen.model.JavaNames;
import dev.joingen.model.Type;
import dev.joingen.spec.Passwords;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlDataTypeSpec;
import org.apache.calcite.sql.SqlNode;
import org.apache.flink.sql.parser.ddl.SqlCreateTable;
import org.apache.flink.sql.parser.ddl.SqlCreateTableLike;
import org.apache.flink.sql.parser.ddl.SqlTableColumn;
import org.apache.flink.sql.parser.ddl.SqlTableOption;
import org.apache.flink.sql.parser.ddl.SqlWatermark;
import org.apache.flink.sql.parser.ddl.constraint.SqlTableConstraint;
import org.jspecify.annotations.Nullable;

/** A table that the script creates. */
final class Table {
    static final String IDLE_TIMEOUT = "table.exec.source.idle-timeout";

    /** A column has a type or an expression. With a type, it may be metadata. */
    record Field(
            String name,
            @Nullable Type type,
            boolean required,
            @Nullable SqlNode expression,
            @Nullable String metadata,
            Place place) {
        boolean isArrival() {
            return expression instanceof SqlCall call && TermReader.nameOf(call).equals("PROCTIME");
        }
    }

    final String name;
    final Place place;
    final List<Field> fields = new ArrayList<>();
    final List<String> primaryKey;
    final List<String> partitionKeys;

    /** Why it keeps Flink's connector although joingen has one of its kind, or else null. It is known once the table is used. */
    @Nullable
    String keepsConnectorFor;

    final Map<String, String> options = new LinkedHashMap<>();

    /** Whether it has a TIMESTAMP without a zone, and one with. */
    final boolean hasLocalTimes;

    final boolean hasInstants;

    final @Nullable String time;
    final Duration delay;

    Table(Script script, SqlCreateTable statement) {
        name = Script.nameOf(statement.getTableName());
        place = script.place(statement.getTableName());
        if (statement instanceof SqlCreateTableLike) {
            throw place.mistake("a table cannot be imported with LIKE", "list its columns");
        }
        primaryKey = statement.getFullConstraints().stream()
                .filter(SqlTableConstraint::isPrimaryKey)
                .flatMap(key -> Stream.of(key.getColumnNames()))
                .toList();
        partitionKeys =
                statement.getPartitionKeyList().stream().map(SqlNode::toString).toList();
        for (SqlNode node : statement.getPropertyList()) {
            SqlTableOption option = (SqlTableOption) node;
            String key = option.getKeyString();
            options.put(
                    key,
                    Passwords.withReference(
                            key,
                            option.getValueString(),
                            JavaNames.constant(name + " "
                                    + (key.matches(".*(url|jaas.config)")
                                            ? "password"
                                            : key.replaceFirst(".*\\.", "")))));
        }
        List<String> types = new ArrayList<>();
        for (SqlNode node : statement.getColumnList()) {
            SqlTableColumn column = (SqlTableColumn) node;
            String columnName = column.getName().getSimple();
            if (column instanceof SqlTableColumn.SqlComputedColumn computed) {
                fields.add(new Field(columnName, null, false, computed.getExpr(), null, script.place(column)));
                continue;
            }
            SqlDataTypeSpec type = column instanceof SqlTableColumn.SqlMetadataColumn metadata
                    ? metadata.getType()
                    : ((SqlTableColumn.SqlRegularColumn) column).getType();
            types.add(type.toString());
            fields.add(new Field(
                    columnName,
                    SqlTypes.ofColumn(type, script.place(column)),
                    Boolean.FALSE.equals(type.getNullable()) || primaryKey.contains(columnName),
                    null,
                    column instanceof SqlTableColumn.SqlMetadataColumn metadata
                            ? metadata.getMetadataAlias().orElse(columnName)
                            : null,
                    script.place(column)));
        }
        hasInstants = types.stream().anyMatch(type -> type.matches("(?s).*(_LTZ|LOCAL TIME ZONE).*"));
        hasLocalTimes = types.stream()
                .anyMatch(type -> type.matches("(?s).*(?<!`)TIMESTAMP(?!_LTZ|(\\(\\d\\))? WITH LOCAL).*"));
        SqlWatermark watermark = statement.getWatermark().orElse(null);
        time = watermark == null ? null : watermark.getEventTimeColumnName().toString();
        delay = watermark == null ? Duration.ZERO : delayOf(script, watermark);
    }

    private static Duration delayOf(Script script, SqlWatermark watermark) {
        Term time = new Term.Word("time");
        Term strategy = new TermReader(
                        script,
                        List.of(new Column(
                                "", watermark.getEventTimeColumnName().toString(), time)),
                        null)
                .of(watermark.getWatermarkStrategy());
        if (strategy.is("-")
                && strategy.args().get(0).equals(time)
                && strategy.args().get(1) instanceof Term.Interval delay
                && !delay.months()) {
            return Duration.ofMillis(delay.amount());
        }
        if (!strategy.equals(time)) {
            throw script.place(watermark)
                    .mistake("a spec's watermark is the time less a constant", "such as t - INTERVAL '5' SECOND");
        }
        return Duration.ZERO;
    }

    String connector() {
        return options.getOrDefault("connector", "");
    }

    /** Whether it gives updates and deletions. */
    boolean changes() {
        return connector().matches(".*-cdc|upsert-.*")
                || options.getOrDefault("format", options.getOrDefault("value.format", ""))
                        .matches("(debezium|canal|maxwell|ogg)-.*");
    }

    Optional<Field> field(String fieldName) {
        return fields.stream().filter(field -> field.name().equals(fieldName)).findFirst();
    }
}
