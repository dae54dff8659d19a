package dev.joingen.support.connector.table;

import static java.util.Objects.requireNonNull;

import dev.joingen.support.JobException;
import dev.joingen.support.Printable;
import dev.joingen.support.format.BadValue;
import dev.joingen.support.format.RowShape;
import dev.joingen.support.job.Job;
import dev.joingen.support.lookup.LookupTable;
import dev.joingen.support.operator.JoinSide;
import dev.joingen.support.table.FunctionTable;
import dev.joingen.support.table.TableValues;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.time.Duration;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Consumer;
import java.util.function.ToIntFunction;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.table.api.DataTypes;
import org.apache.flink.table.connector.source.DynamicTableSource;
import org.apache.flink.table.connector.source.LookupTableSource;
import org.apache.flink.table.connector.source.lookup.AsyncLookupFunctionProvider;
import org.apache.flink.table.connector.source.lookup.LookupFunctionProvider;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.data.conversion.DataStructureConverter;
import org.apache.flink.table.factories.DynamicTableSourceFactory;
import org.apache.flink.table.factories.FactoryUtil;
import org.apache.flink.table.functions.AsyncLookupFunction;
import org.apache.flink.table.functions.FunctionContext;
import org.apache.flink.table.functions.LookupFunction;
import org.apache.flink.table.functions.UserDefinedFunction;
import org.apache.flink.table.runtime.connector.source.ScanRuntimeProviderContext;
import org.apache.flink.table.runtime.typeutils.InternalTypeInfo;
import org.apache.flink.table.types.DataType;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.types.Row;
import org.apache.flink.util.InstantiationUtil;
import org.apache.flink.util.function.SerializableSupplier;
import org.jspecify.annotations.Nullable;

/**
 * A connector's lookup function as a table, so that its rows get the same types, cache and retries as any other's.
 *
 * @param key the fields that the function is asked by, in the table's order
 */
record ConnectorLookup<T>(
        String name,
        UserDefinedFunction function,
        List<String> key,
        SerializableSupplier<RowShape<T>> shapes,
        TableValues values,
        DataType columns)
        implements FunctionTable<T> {
    static <T> ConnectorLookup<T> of(
            Job job, ConnectorInput table, JoinSide<T, ?, ?> side, SerializableSupplier<RowShape<T>> shapes) {
        RowShape<T> shape = shapes.get();
        CatalogEntry entry = table.entry(job, table.tables(job.environment()), shape, side.name());
        TableValues values =
                table.isInCatalog() ? entry.valuesOf(shape.structure(), table.values(), false) : table.values();
        DataType columns = DataTypes.of(
                entry.table().getResolvedSchema().toPhysicalRowDataType().getLogicalType());
        List<String> names = DataType.getFieldNames(columns);
        DynamicTableSource source = FactoryUtil.createDynamicTableSource(
                entry.catalog()
                        .getFactory()
                        .filter(DynamicTableSourceFactory.class::isInstance)
                        .map(DynamicTableSourceFactory.class::cast)
                        .orElse(null),
                entry.name(),
                entry.withOptions(),
                Map.of(),
                job.environment().getConfiguration(),
                Thread.currentThread().getContextClassLoader(),
                !table.isInCatalog());
        if (!(source instanceof LookupTableSource lookups)) {
            throw new JobException(
                    table.shown() + " cannot look rows up, so " + side.name() + " cannot be the right of a lookup");
        }
        ToIntFunction<String> place =
                field -> names.indexOf(shape.only(List.of(field)).sources().get(0));
        List<String> key = side.keyFields().stream()
                .distinct()
                .sorted(Comparator.comparingInt(place))
                .toList();
        int[][] paths =
                key.stream().map(field -> new int[] {place.applyAsInt(field)}).toArray(int[][]::new);
        LookupTableSource.LookupRuntimeProvider provider = lookups.getLookupRuntimeProvider(new Keys(paths));
        if (provider instanceof LookupFunctionProvider direct) {
            return new ConnectorLookup<>(side.name(), direct.createLookupFunction(), key, shapes, values, columns);
        } else if (provider instanceof AsyncLookupFunctionProvider later) {
            return new ConnectorLookup<>(side.name(), later.createAsyncLookupFunction(), key, shapes, values, columns);
        }
        throw new JobException(
                table.shown() + " has a lookup of a kind that Flink deprecated in 1.16, which is not supported");
    }

    @Override
    public boolean findsKeys() {
        return true;
    }

    @Override
    public LookupTable<T> in(FunctionContext task) {
        return timeout -> open(timeout, task);
    }

    /** For a tool that asks it outside a job. */
    @Override
    public Session<T> open(Duration timeout) {
        try {
            return open(timeout, new FunctionContext(null));
        } catch (IOException e) {
            throw new JobException(
                    "cannot ask " + name + " outside a running job, which its connector may need: " + e.getMessage());
        }
    }

    private Session<T> open(Duration timeout, FunctionContext task) throws IOException {
        try {
            UserDefinedFunction own = InstantiationUtil.clone(function);
            own.open(task);
            return new Asking<>(this, own, timeout);
        } catch (Exception e) {
            throw failure(e);
        }
    }

    private static IOException failure(Exception failure) {
        Throwable cause = failure;
        while (cause.getCause() != null) {
            cause = cause.getCause();
        }
        return new IOException(Printable.line(cause.toString()));
    }

    private static final class Asking<T> implements LookupTable.Session<T> {
        private final ConnectorLookup<T> table;
        private final UserDefinedFunction function;
        private final Duration timeout;
        private final RowShape<T> shape;
        private final DataType keyColumns;
        private final DataStructureConverter<Object, Object> rows;
        private final DataStructureConverter<Object, Object> keys;

        Asking(ConnectorLookup<T> table, UserDefinedFunction function, Duration timeout) {
            this.table = table;
            this.function = function;
            this.timeout = timeout;
            this.shape = table.shapes().get();
            this.keyColumns = table.values().rowType(shape.only(table.key()).structure());
            this.rows = TableValues.converter(table.columns());
            this.keys = TableValues.converter(keyColumns);
        }

        @Override
        public void scan(Consumer<T> each) {
            throw new UnsupportedOperationException("a connector's table is only asked by key");
        }

        @Override
        public void find(List<String> fields, Collection<List<Object>> asked, Consumer<T> each) throws IOException {
            for (List<Object> key : asked) {
                Row own = keyRow(fields, key);
                for (RowData found : own == null ? List.<RowData>of() : ask((RowData) keys.toInternal(own))) {
                    Map<String, @Nullable Object> plain =
                            TableValues.plainRow((Row) rows.toExternal(found), table.columns());
                    unpad(plain, requireNonNull(own));
                    each.accept(shape.require(
                            shape.sources().stream()
                                    .<@Nullable Object>map(plain::get)
                                    .toList(),
                            table.values().conventions(),
                            table::name));
                }
            }
        }

        /** A database pads a {@code char(n)} with spaces, which would keep the row from the key that has found it. */
        private void unpad(Map<String, @Nullable Object> found, Row key) {
            for (int i = 0; i < key.getArity(); i++) {
                String column = DataType.getFieldNames(keyColumns).get(i);
                if (found.get(column) instanceof String text
                        && text.stripTrailing().equals(key.getField(i))) {
                    found.put(column, text.stripTrailing());
                }
            }
        }

        /** Null if the join's key, which may be of a wider type, has a value that its column cannot. */
        private @Nullable Row keyRow(List<String> fields, List<Object> key) {
            Map<String, @Nullable Object> plain = new HashMap<>();
            try {
                for (int i = 0; i < fields.size(); i++) {
                    plain.put(
                            shape.sources().get(shape.names().indexOf(fields.get(i))),
                            shape.asInSource(
                                    fields.get(i), key.get(i), table.values().conventions()));
                }
                return table.values().row(plain, keyColumns);
            } catch (BadValue e) {
                return null;
            }
        }

        private Collection<RowData> ask(RowData key) throws IOException {
            try {
                Collection<RowData> found = function instanceof LookupFunction direct
                        ? direct.lookup(key)
                        : ((AsyncLookupFunction) function)
                                .asyncLookup(key)
                                .get(timeout.toMillis(), TimeUnit.MILLISECONDS);
                return Objects.requireNonNullElse(found, List.of());
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
                throw new InterruptedIOException("cancelled during a lookup");
            } catch (ExecutionException | TimeoutException | RuntimeException e) {
                throw failure(e);
            }
        }

        @Override
        public void close() throws IOException {
            try {
                function.close();
            } catch (Exception e) {
                throw failure(e);
            }
        }
    }

    /** What the planner would tell the connector. */
    private static final class Keys implements LookupTableSource.LookupContext {
        private final int[][] paths;

        Keys(int[][] paths) {
            this.paths = paths;
        }

        @Override
        public int[][] getKeys() {
            return paths;
        }

        /** Flink 2.x asks this, and 1.20 does not. */
        @SuppressWarnings({"MissingOverride", "unused"})
        public boolean preferCustomShuffle() {
            return false;
        }

        @Override
        public <R> TypeInformation<R> createTypeInformation(DataType type) {
            return createTypeInformation(type.getLogicalType());
        }

        @Override
        public <R> TypeInformation<R> createTypeInformation(LogicalType type) {
            return InternalTypeInfo.of(type);
        }

        @Override
        public DynamicTableSource.DataStructureConverter createDataStructureConverter(DataType type) {
            return ScanRuntimeProviderContext.INSTANCE.createDataStructureConverter(type);
        }
    }
}
