package dev.joingen.sqlimport;

import static java.util.Objects.requireNonNull;

import dev.joingen.diagnostic.Mistake;
import dev.joingen.diagnostic.SourceFile;
import dev.joingen.model.JavaNames;
import dev.joingen.model.Words;
import dev.joingen.spec.Passwords;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.calcite.config.Lex;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.parser.SqlParseException;
import org.apache.calcite.sql.parser.SqlParser;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.apache.flink.sql.parser.ddl.SqlCreateFunction;
import org.apache.flink.sql.parser.ddl.SqlCreateTable;
import org.apache.flink.sql.parser.ddl.SqlCreateTableAs;
import org.apache.flink.sql.parser.ddl.SqlCreateView;
import org.apache.flink.sql.parser.ddl.SqlSet;
import org.apache.flink.sql.parser.dml.RichSqlInsert;
import org.apache.flink.sql.parser.dml.SqlBeginStatementSet;
import org.apache.flink.sql.parser.dml.SqlEndStatementSet;
import org.apache.flink.sql.parser.dml.SqlExecute;
import org.apache.flink.sql.parser.dml.SqlStatementSet;
import org.apache.flink.sql.parser.impl.FlinkSqlParserImpl;
import org.apache.flink.sql.parser.validate.FlinkSqlConformance;
import org.jspecify.annotations.Nullable;

/** A script's statements: its settings, its tables and views by their names, and the queries that it runs. */
final class Script {
    private static final SqlParser.Config FLINK = SqlParser.config()
            .withParserFactory(FlinkSqlParserImpl.FACTORY)
            .withConformance(FlinkSqlConformance.DEFAULT)
            .withLex(Lex.JAVA)
            .withIdentifierMaxLength(256);
    private static final Pattern DURATION = Pattern.compile("(\\d{1,12}) *([a-z]*)");

    final SourceFile file;
    final Map<String, SqlNode> relations = new HashMap<>();
    final List<SqlNode> queries = new ArrayList<>();

    /** The options that are not those of SQL, for the job. */
    final Map<String, String> config = new LinkedHashMap<>();

    private final Map<String, Table> tables = new HashMap<>();
    private @Nullable Duration ttl;
    private ZoneId zone = ZoneOffset.UTC;
    private boolean hasInstants;

    Script(SourceFile file) {
        this.file = file;
        try {
            SqlParser.create(file.text(), FLINK).parseStmtList().forEach(this::add);
        } catch (SqlParseException e) {
            throw Place.of(file, Objects.requireNonNullElse(e.getPos(), SqlParserPos.ZERO))
                    .mistake("not valid Flink SQL: "
                            + String.valueOf(e.getMessage()).replaceFirst("(?s)( at line \\d+|\\R).*", ""));
        }
        if (queries.isEmpty()) {
            throw new Mistake(file.start(), "the script has no INSERT INTO and no SELECT");
        }
    }

    Place place(SqlNode node) {
        return Place.of(file, node.getParserPosition());
    }

    static String nameOf(SqlIdentifier name) {
        return name.names.get(name.names.size() - 1);
    }

    private void add(SqlNode statement) {
        if (statement instanceof SqlSet set && set.getKey() != null) {
            set(requireNonNull(set.getKeyString()), requireNonNull(set.getValueString()), place(set));
        } else if (statement instanceof SqlCreateTable table && !(statement instanceof SqlCreateTableAs)) {
            define(table.getTableName(), table);
            hasInstants |= table.getColumnList().toString().matches("(?s).*(_LTZ|LOCAL TIME ZONE).*");
        } else if (statement instanceof SqlCreateView view) {
            define(view.getViewName(), view);
        } else if (statement instanceof SqlExecute execute) {
            add(execute.getStatement());
        } else if (statement instanceof SqlStatementSet set) {
            set.getInserts().forEach(this::add);
        } else if (statement instanceof RichSqlInsert || statement.isA(SqlKind.QUERY)) {
            queries.add(statement);
            hasInstants |= statement.toString().matches("(?is).*(_LTZ|UNIX|NOW`?\\(|CURRENT_).*");
        } else if (!(statement instanceof SqlBeginStatementSet || statement instanceof SqlEndStatementSet)) {
            throw place(statement)
                    .mistake(
                            "a spec has no equivalent of this statement",
                            statement instanceof SqlCreateFunction
                                    ? "import the script without this function, and then declare a static Java method under functions:"
                                    : "a script can have SET, CREATE TABLE, CREATE VIEW, INSERT INTO and SELECT");
        }
    }

    private void define(SqlIdentifier name, SqlNode statement) {
        if (relations.putIfAbsent(nameOf(name), statement) != null) {
            throw place(name).mistake("the script has a table or a view of this name already");
        }
    }

    private void set(String key, String value, Place place) {
        if (key.equals("table.exec.state.ttl")) {
            Duration length = duration(value, place);
            ttl = length.isZero() ? null : length;
        } else if (key.equals("table.local-time-zone")) {
            try {
                zone = ZoneId.of(value);
            } catch (DateTimeException e) {
                throw place.mistake("there is no time zone '" + value + "'");
            }
        } else if (key.equals("table.exec.legacy-cast-behaviour") && !value.equalsIgnoreCase("disabled")) {
            throw place.mistake("a spec's CAST behaves as Flink's does by default");
        } else if (!key.matches("table\\..*|sql-client\\..*|execution\\.runtime-mode")
                || key.equals(Table.IDLE_TIMEOUT)) {
            config.put(key, Passwords.withReference(key, value, JavaNames.constant(key)));
        }
    }

    /** As Flink's options have it. A bare number counts milliseconds. */
    static Duration duration(String text, Place place) {
        Matcher parts = DURATION.matcher(text.strip().toLowerCase(Locale.ROOT));
        ChronoUnit unit = !parts.matches()
                ? null
                : switch (parts.group(2)) {
                    case "", "ms", "milli", "millis", "millisecond", "milliseconds" -> ChronoUnit.MILLIS;
                    case "s", "sec", "secs", "second", "seconds" -> ChronoUnit.SECONDS;
                    case "m", "min", "minute", "minutes" -> ChronoUnit.MINUTES;
                    case "h", "hour", "hours" -> ChronoUnit.HOURS;
                    case "d", "day", "days" -> ChronoUnit.DAYS;
                    default -> null;
                };
        if (unit == null) {
            throw place.mistake("'" + text + "' is not a duration", "such as '36 h'");
        }
        return Duration.of(Long.parseLong(parts.group(1)), unit);
    }

    /** As a spec has it. */
    String ttl() {
        return ttl == null ? "forever" : Words.length(ttl);
    }

    /** The session's zone. It changes nothing where no value is an instant, and is then UTC. */
    ZoneId zone() {
        return hasInstants && !zone.normalized().equals(ZoneOffset.UTC) ? zone : ZoneOffset.UTC;
    }

    Stream<Table> usedTables() {
        return tables.values().stream().sorted(Comparator.comparing(table -> table.name));
    }

    /** A table is read only once it is used, so that one which a spec cannot have is in nobody's way. */
    Table table(SqlCreateTable statement) {
        return tables.computeIfAbsent(nameOf(statement.getTableName()), name -> new Table(this, statement));
    }
}
