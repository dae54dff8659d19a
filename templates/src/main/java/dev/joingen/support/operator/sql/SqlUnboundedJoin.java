package dev.joingen.support.operator.sql;

import dev.joingen.support.Change;
import dev.joingen.support.flink.Wiring;
import dev.joingen.support.join.JoinOptions;
import dev.joingen.support.operator.Placement;
import dev.joingen.support.operator.Step;
import dev.joingen.support.operator.changelog.RetentionPolicy;
import dev.joingen.support.operator.unbounded.ChangelogNormalizer;
import dev.joingen.support.state.Ttl;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.table.api.Schema;

/** Runs an unbounded step's query, on exact changelogs of its inputs. */
public final class SqlUnboundedJoin {
    private static final Pattern TTL_HINT = Pattern.compile("(?m)^SELECT /\\*\\+ STATE_TTL.*$");

    private SqlUnboundedJoin() {}

    public static <A, B, K, L, R, O> DataStream<Change<O>> of(
            Step<A, B, K, L, R, O> step,
            DataStream<Change<A>> left,
            RetentionPolicy declaredLeft,
            DataStream<Change<B>> right,
            RetentionPolicy declaredRight,
            JoinOptions options,
            SqlStep<K, L, R> sql) {
        Placement<A, B, K, L, R, O> place = new Placement<>(step, left.getExecutionEnvironment(), options);
        RetentionPolicy keepLeft = declaredLeft.over(left, right);
        RetentionPolicy keepRight = declaredRight.over(left, right);
        StepQuery<K, L, R, O> query =
                new StepQuery<>(place, Wiring.ends(left) && Wiring.ends(right) ? withoutExpiry(sql) : sql);
        // The query's hint gives each input its own ttl. A semi or anti join takes no hint, and has one for both.
        if (keepLeft.ttl() != null && keepLeft.ttl().equals(keepRight.ttl())) {
            query.tables().getConfig().setIdleStateRetention(keepLeft.ttl());
        }
        query.changingTable(
                sql.left(),
                ChangelogNormalizer.exact(place.names(), place.keys(), left, step.left(), keepLeft, false, "left"),
                Schema.newBuilder());
        query.changingTable(
                sql.right(),
                ChangelogNormalizer.exact(place.names(), place.keys(), right, step.right(), keepRight, false, "right"),
                Schema.newBuilder());
        return query.changes("Join");
    }

    /** The hint's 0 is for an input that has no ttl, and stays. */
    private static <K, L, R> SqlStep<K, L, R> withoutExpiry(SqlStep<K, L, R> sql) {
        String never = "= '" + Ttl.NEVER.toMillis() + " ms'";
        String query = TTL_HINT.matcher(sql.query())
                .replaceFirst(hint -> Matcher.quoteReplacement(hint.group().replaceAll("= '[1-9]\\d* ms'", never)));
        return new SqlStep<>(query, sql.left(), sql.right());
    }
}
