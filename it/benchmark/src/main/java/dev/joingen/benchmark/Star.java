package dev.joingen.benchmark;

import static java.util.stream.Collectors.joining;

import dev.joingen.benchmark.generated.StarTenJoin;
import dev.joingen.benchmark.generated.StarTenRow;
import dev.joingen.benchmark.generated.StarTenT0;
import dev.joingen.benchmark.generated.StarTenT1;
import dev.joingen.benchmark.generated.StarTenT2;
import dev.joingen.benchmark.generated.StarTenT3;
import dev.joingen.benchmark.generated.StarTenT4;
import dev.joingen.benchmark.generated.StarTenT5;
import dev.joingen.benchmark.generated.StarTenT6;
import dev.joingen.benchmark.generated.StarTenT7;
import dev.joingen.benchmark.generated.StarTenT8;
import dev.joingen.benchmark.generated.StarTenT9;
import dev.joingen.benchmark.generated.support.Change;
import dev.joingen.benchmark.generated.support.join.JoinOptions;
import java.io.Serializable;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.table.api.DataTypes;
import org.apache.flink.table.api.Schema;
import org.apache.flink.table.api.bridge.java.StreamTableEnvironment;
import org.apache.flink.table.connector.ChangelogMode;
import org.apache.flink.table.runtime.typeutils.ExternalTypeInfo;
import org.apache.flink.table.types.DataType;
import org.apache.flink.types.Row;
import org.apache.flink.types.RowKind;
import org.jspecify.annotations.Nullable;

/** Ten tables with one primary key, which take turns to get an upsert. */
final class Star {
    private static final int TABLES = 10;
    private static final DataType ROW = DataTypes.ROW(
            DataTypes.FIELD("id", DataTypes.BIGINT().notNull()),
            DataTypes.FIELD("amount", DataTypes.INT()),
            DataTypes.FIELD("note", DataTypes.STRING()));

    private interface Maker<T> extends Serializable {
        T of(long id, int amount, String note);
    }

    private Star() {}

    private static <T> DataStream<T> table(
            DataStream<Event> events, int table, Maker<T> maker, TypeInformation<T> type) {
        return Sides.where(
                events,
                event -> Math.floorMod(event.id(), TABLES) == table,
                event -> maker.of(event.key(), event.amount(), event.note()),
                type);
    }

    private static <T> DataStream<Change<T>> upserts(
            DataStream<Event> events, int table, Maker<T> maker, TypeInformation<T> type) {
        return table(
                events, table, (id, amount, note) -> Change.insert(maker.of(id, amount, note)), Change.typeOf(type));
    }

    static void wire(DataStream<Event> events, JoinOptions options) {
        Checksum.sink(
                StarTenJoin.join(
                                upserts(events, 0, StarTenT0::new, StarTenT0.TYPE),
                                upserts(events, 1, StarTenT1::new, StarTenT1.TYPE),
                                upserts(events, 2, StarTenT2::new, StarTenT2.TYPE),
                                upserts(events, 3, StarTenT3::new, StarTenT3.TYPE),
                                upserts(events, 4, StarTenT4::new, StarTenT4.TYPE),
                                upserts(events, 5, StarTenT5::new, StarTenT5.TYPE),
                                upserts(events, 6, StarTenT6::new, StarTenT6.TYPE),
                                upserts(events, 7, StarTenT7::new, StarTenT7.TYPE),
                                upserts(events, 8, StarTenT8::new, StarTenT8.TYPE),
                                upserts(events, 9, StarTenT9::new, StarTenT9.TYPE),
                                options)
                        .rows(),
                change -> (change.adds() ? 1 : -1) * hash(change.row()));
    }

    static void query(DataStream<Event> events, StreamTableEnvironment tables) {
        for (int table = 0; table < TABLES; table++) {
            tables.createTemporaryView(
                    "t" + table,
                    tables.fromChangelogStream(
                            table(
                                    events,
                                    table,
                                    (id, amount, note) -> Row.ofKind(RowKind.UPDATE_AFTER, id, amount, note),
                                    ExternalTypeInfo.<Row>of(ROW)),
                            Schema.newBuilder().primaryKey("id").build(),
                            ChangelogMode.upsert()));
        }
        String query = "SELECT * FROM t0"
                + IntStream.range(1, TABLES)
                        .mapToObj(" LEFT JOIN t%d ON t0.id = t%<d.id"::formatted)
                        .collect(joining());
        Checksum.sink(
                tables.toChangelogStream(
                        tables.sqlQuery(query), Schema.newBuilder().build(), ChangelogMode.all()),
                row -> (row.getKind() == RowKind.INSERT || row.getKind() == RowKind.UPDATE_AFTER ? 1 : -1)
                        * hash(
                                row.getFieldAs(0),
                                IntStream.range(0, TABLES)
                                        .mapToObj(table -> row.getField(3 * table + 1))
                                        .toArray()));
    }

    private static long hash(StarTenRow row) {
        return hash(
                row.t0Id(),
                row.t0Amount(),
                row.t1Amount(),
                row.t2Amount(),
                row.t3Amount(),
                row.t4Amount(),
                row.t5Amount(),
                row.t6Amount(),
                row.t7Amount(),
                row.t8Amount(),
                row.t9Amount());
    }

    private static long hash(long id, @Nullable Object... amounts) {
        return Checksum.of(id, null, null, null, Arrays.hashCode(amounts));
    }
}
