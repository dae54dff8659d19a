package dev.joingen.support.connector.jdbc;

import java.sql.SQLException;
import java.sql.SQLRecoverableException;
import java.sql.SQLTransientException;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;

/** Tells a database's failures apart, by the SQL standard's states and by the codes of vendors who do not keep to those. */
final class SqlFailures {
    /** The connection, a deadlock, a lock, or the server's state. PostgreSQL's 25P02 only follows another failure, and its 55000 is about a table. */
    private static final Pattern PASSING_STATES = Pattern.compile("(?!25P02|55000)(08|25|40|53|55|57|58|70|HYT).*");

    /** Bad data, a refused login, a missing object. */
    private static final Pattern LASTING_STATES = Pattern.compile("(22|28|3D|3F|42).*");

    /** A full disk or table, a lock's timeout, a read-only server. */
    private static final Set<Integer> PASSING_IN_MYSQL = Set.of(1021, 1114, 1205, 1290, 1836);

    /** A busy resource, a deadlock, a server that starts or stops, a lost connection, a conflict of serializable transactions. */
    private static final Set<Integer> PASSING_IN_ORACLE =
            Set.of(54, 60, 1033, 1034, 1089, 2049, 3113, 3114, 4020, 4021, 8177, 30006);

    /** A deadlock, a lock's timeout, a snapshot's conflict, and Azure's failovers and limits. */
    private static final Set<Integer> PASSING_IN_SQL_SERVER =
            Set.of(1205, 1222, 3960, 4221, 10928, 10929, 40197, 40501, 40613, 49918, 49919, 49920);

    /** MySQL's codes for a value that a column's character set or type cannot be compared with. */
    private static final Set<Integer> UNFIT_IN_MYSQL = Set.of(1267, 1270, 1271, 1525, 3988);

    /** A duplicate in a unique index, for MySQL, Oracle and SQL Server, which give all constraints the state 23000. */
    private static final Set<Integer> DUPLICATE_CODES = Set.of(1062, 1, 2601, 2627);

    private final Set<Integer> passingCodes;
    private final Set<Integer> unfitCodes;

    SqlFailures(String url) {
        boolean mysql = url.matches("(?s)jdbc:(\\S+:)?(mysql|mariadb):.*");
        passingCodes = mysql
                ? PASSING_IN_MYSQL
                : url.startsWith("jdbc:oracle:")
                        ? PASSING_IN_ORACLE
                        : url.startsWith("jdbc:sqlserver:") ? PASSING_IN_SQL_SERVER : Set.of();
        unfitCodes = mysql ? UNFIT_IN_MYSQL : Set.of();
    }

    /** Whether the same write may succeed later. A failure that says nothing of its kind is taken for the connection's. */
    boolean passes(SQLException failure) {
        return chain(failure).anyMatch(this::isKnownToPass)
                || chain(failure).allMatch(one -> one.getSQLState() == null);
    }

    /** Whether the same query would fail again. */
    boolean lasts(SQLException failure) {
        return LASTING_STATES.matcher(String.valueOf(failure.getSQLState())).matches()
                && chain(failure).noneMatch(this::isKnownToPass);
    }

    /** Whether another row has a value that must be unique. */
    boolean isDuplicate(SQLException failure) {
        return chain(failure)
                .anyMatch(one -> "23505".equals(one.getSQLState())
                        || ("23000".equals(one.getSQLState()) && DUPLICATE_CODES.contains(one.getErrorCode())));
    }

    /** Whether a value was at fault. */
    boolean isAboutAValue(SQLException failure) {
        return String.valueOf(failure.getSQLState()).startsWith("22") || unfitCodes.contains(failure.getErrorCode());
    }

    private boolean isKnownToPass(SQLException failure) {
        return failure instanceof SQLTransientException
                || failure instanceof SQLRecoverableException
                || PASSING_STATES.matcher(String.valueOf(failure.getSQLState())).matches()
                || passingCodes.contains(failure.getErrorCode());
    }

    /** A batch's failure may have the real one as its cause or as the next. */
    private static Stream<SQLException> chain(SQLException failure) {
        return StreamSupport.stream(failure.spliterator(), false)
                .filter(SQLException.class::isInstance)
                .map(SQLException.class::cast);
    }
}
