package dev.joingen.support.sql;

import dev.joingen.support.Change;
import dev.joingen.support.Ttl;
import dev.joingen.support.Wiring;
import dev.joingen.support.changing.Deltas;
import dev.joingen.support.changing.Keep;
import dev.joingen.support.join.JoinOptions;
import dev.joingen.support.join.Placement;
import dev.joingen.support.join.Step;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.flink.api.common.functions.FlatMapFunction;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.table.api.Schema;
import org.apache.flink.types.Row;

/** Runs an unbounded step's query, on exact changelogs of its inputs. */
public final class SqlChanges {
    private static final Pattern TTL_HINT = Pattern.compile("(?m)^SELECT /\\*\\+ STATE_TTL.*$");

    private SqlChanges() {}

    public static <A, B, K, L, R, O> DataStream<Change<O>> of(
            Step<A, B, K, L, R, O> step,
            DataStream<Change<A>> left,
            Keep declaredLeft,
            DataStream<Change<B>> right,
            Keep declaredRight,
            JoinOptions options,
            SqlStep<K, L, R> sql) {
        Placement<A, B, K, L, R, O> place = new Placement<>(step, left.getExecutionEnvironment(), options);
        Keep keepLeft = declaredLeft.over(left, right);
        Keep keepRight = declaredRight.over(left, right);
        Query<K, L, R> query = new Query<>(place, Wiring.ends(left) && Wiring.ends(right) ? withoutExpiry(sql) : sql);
        // The query's hint gives each input its own ttl. A semi or anti join takes no hint, and has one for both.
        if (keepLeft.ttl() != null && keepLeft.ttl().equals(keepRight.ttl())) {
            query.tables().getConfig().setIdleStateRetention(keepLeft.ttl());
        }
        query.changingTable(
                sql.left(), Deltas.of(place, left, step.left(), keepLeft, false, "left"), Schema.newBuilder());
        query.changingTable(
                sql.right(), Deltas.of(place, right, step.right(), keepRight, false, "right"), Schema.newBuilder());
        return changes(place, sql, query.rows("Join"));
    }

    /** The hint's 0 is for an input that has no ttl, and stays. */
    private static <K, L, R> SqlStep<K, L, R> withoutExpiry(SqlStep<K, L, R> sql) {
        String never = "= '" + Ttl.NEVER.toMillis() + " ms'";
        String query = TTL_HINT.matcher(sql.query())
                .replaceFirst(hint -> Matcher.quoteReplacement(hint.group().replaceAll("= '[1-9]\\d* ms'", never)));
        return new SqlStep<>(query, sql.left(), sql.right());
    }

    /** The results of a query's rows, each of its row's kind. */
    static <K, L, R, O> DataStream<Change<O>> changes(
            Placement<?, ?, K, L, R, O> place, SqlStep<K, L, R> sql, DataStream<Row> rows) {
        SqlSide.Codec<K, L> left = sql.left().codec();
        SqlSide.Codec<K, R> right = sql.right().codec();
        Step<?, ?, K, L, R, O> step = place.step();
        FlatMapFunction<Row, Change<O>> select = (row, out) -> {
            R partner = step.type().emitsPairs() ? right.kept(row::getField, left.width()) : null;
            O result = step.logic().result(null, left.kept(row::getField, 0), partner, 0, 0);
            if (result != null) {
                out.collect(new Change<>(row.getKind(), result));
            }
        };
        DataStream<Change<O>> changes = rows.flatMap(select, Change.type(place.serializer(step.resultType())));
        Wiring.followParallelism(changes, rows);
        return place.named(changes, "select", "select");
    }
}
