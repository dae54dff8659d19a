package dev.joingen.support.connector.table;

import static java.util.stream.Collectors.joining;

import dev.joingen.support.JobException;
import dev.joingen.support.Printable;
import dev.joingen.support.format.Structure;
import dev.joingen.support.table.TableValues;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.table.api.DataTypes;
import org.apache.flink.table.api.bridge.java.StreamTableEnvironment;
import org.apache.flink.table.catalog.Catalog;
import org.apache.flink.table.catalog.CatalogDescriptor;
import org.apache.flink.table.catalog.CatalogTable;
import org.apache.flink.table.catalog.ObjectIdentifier;
import org.apache.flink.table.catalog.ResolvedCatalogTable;
import org.apache.flink.table.catalog.ResolvedSchema;
import org.apache.flink.table.catalog.UniqueConstraint;
import org.apache.flink.table.catalog.exceptions.TableNotExistException;
import org.apache.flink.table.types.DataType;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.LogicalTypeFamily;
import org.apache.flink.table.types.logical.RowType;
import org.apache.flink.table.types.logical.utils.LogicalTypeCasts;
import org.jspecify.annotations.Nullable;

/**
 * A table that a catalog has, with its own columns.
 *
 * @param options those that the spec adds to the table's own
 */
record CatalogEntry(Catalog catalog, ObjectIdentifier name, ResolvedCatalogTable table, Map<String, String> options) {
    private static final String CATALOG = "joingen";

    /** A name without a database is in the catalog's default one. With a definition, which is what follows the name in {@code CREATE TABLE}, a missing table is created. */
    static CatalogEntry of(
            StreamTableEnvironment tables,
            Map<String, String> ofCatalog,
            String path,
            Map<String, String> options,
            @Nullable String definition) {
        tables.createCatalog(CATALOG, CatalogDescriptor.of(CATALOG, Configuration.fromMap(ofCatalog)));
        Catalog catalog = tables.getCatalog(CATALOG).orElseThrow();
        int dot = path.lastIndexOf('.');
        ObjectIdentifier name = ObjectIdentifier.of(
                CATALOG,
                dot < 0 ? String.valueOf(catalog.getDefaultDatabase()) : path.substring(0, dot),
                path.substring(dot + 1));
        if (definition != null && !catalog.tableExists(name.toObjectPath())) {
            tables.executeSql(
                    "CREATE DATABASE IF NOT EXISTS " + CATALOG + "." + ConnectorTable.quoted(name.getDatabaseName()));
            tables.executeSql("CREATE TABLE IF NOT EXISTS " + name.asSerializableString() + " " + definition);
        }
        try {
            if (!(catalog.getTable(name.toObjectPath()) instanceof CatalogTable table)) {
                throw new JobException(Printable.line(path) + " is a view of its catalog, and not a table");
            }
            ResolvedSchema columns = tables.from(name.asSerializableString()).getResolvedSchema();
            return new CatalogEntry(catalog, name, new ResolvedCatalogTable(table, columns), options);
        } catch (TableNotExistException e) {
            throw new JobException("the catalog has no table "
                    + Printable.line(name.toObjectPath().getFullName())
                    + ". Create it first, or give a sink create: true.");
        }
    }

    /** The table in a statement. */
    String sql() {
        return name.asSerializableString() + listed(options, " /*+ OPTIONS(", ") */");
    }

    static String listed(Map<String, String> options, String before, String after) {
        return options.isEmpty()
                ? ""
                : options.entrySet().stream()
                        .map(option -> literal(option.getKey()) + " = " + literal(option.getValue()))
                        .collect(joining(", ", before, after));
    }

    private static String literal(String text) {
        return "'" + text.replace("'", "''") + "'";
    }

    /** With the spec's options. */
    ResolvedCatalogTable withOptions() {
        Map<String, String> all = new HashMap<>(table.getOptions());
        all.putAll(options);
        return table.copy(all);
    }

    DataType writtenColumns() {
        return DataTypes.of(table.getResolvedSchema().toSinkRowDataType().getLogicalType());
    }

    List<String> primaryKey() {
        return table.getResolvedSchema()
                .getPrimaryKey()
                .map(UniqueConstraint::getColumns)
                .orElse(List.of());
    }

    /** The table's own types for these columns, once it is sure that their values fit. */
    TableValues valuesOf(Structure.RowOf columns, TableValues usual, boolean isSink) {
        ResolvedSchema schema = table.getResolvedSchema();
        Map<String, DataType> types = new HashMap<>();
        List<String> faults = new ArrayList<>();
        for (Structure.Member member : columns.members()) {
            LogicalType wanted = usual.type(member.structure()).getLogicalType();
            schema.getColumn(member.name())
                    .ifPresentOrElse(
                            column -> {
                                LogicalType own = column.getDataType().getLogicalType();
                                types.put(member.name(), DataTypes.of(own));
                                if (!(isSink ? fits(wanted, own) : fits(own, wanted))) {
                                    faults.add("its column " + member.name() + " is " + own.asSummaryString()
                                            + ", and the spec has " + wanted.asSummaryString());
                                }
                            },
                            () -> faults.add("it has no column " + member.name() + ", but "
                                    + String.join(", ", schema.getColumnNames())));
        }
        schema.getColumns().stream()
                .filter(column -> isSink
                        && column.isPhysical()
                        && !column.getDataType().getLogicalType().isNullable()
                        && !types.containsKey(column.getName()))
                .forEach(column ->
                        faults.add("its column " + column.getName() + " is NOT NULL, and the output lacks it"));
        if (!faults.isEmpty()) {
            throw new JobException(
                    "the table " + name.toObjectPath().getFullName() + " does not fit: " + String.join("; ", faults));
        }
        return new TableValues(usual.zone(), types);
    }

    /** A whole number or a decimal may go into a narrower one, since each value is checked. */
    private static boolean fits(LogicalType from, LogicalType to) {
        if (from instanceof RowType given && to instanceof RowType wanted) {
            return wanted.getFields().stream()
                    .allMatch(member -> given.getFieldIndex(member.getName()) >= 0
                            && fits(given.getTypeAt(given.getFieldIndex(member.getName())), member.getType()));
        }
        if (!from.getChildren().isEmpty()) {
            return from.getTypeRoot() == to.getTypeRoot()
                    && IntStream.range(0, from.getChildren().size())
                            .allMatch(i -> fits(
                                    from.getChildren().get(i), to.getChildren().get(i)));
        }
        return from.getTypeRoot() == to.getTypeRoot()
                || Stream.of(
                                LogicalTypeFamily.CHARACTER_STRING,
                                LogicalTypeFamily.BINARY_STRING,
                                LogicalTypeFamily.TIMESTAMP,
                                LogicalTypeFamily.INTEGER_NUMERIC)
                        .anyMatch(family -> from.is(family) && to.is(family))
                || (from.is(LogicalTypeFamily.NUMERIC)
                        && LogicalTypeCasts.supportsImplicitCast(from.copy(true), to.copy(true)));
    }
}
