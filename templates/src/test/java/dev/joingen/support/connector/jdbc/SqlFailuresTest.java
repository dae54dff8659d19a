package dev.joingen.support.connector.jdbc;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.BatchUpdateException;
import java.sql.SQLException;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The states and codes are those that each vendor's driver gives. */
class SqlFailuresTest {
    @ParameterizedTest
    @CsvSource({
        "oracle:thin:@db, 61000, 60, true",
        "oracle:thin:@db, 72000, 8177, true",
        "oracle:thin:@db, 23000, 1, false",
        "oracle:thin:@db, 42000, 942, false",
        "sqlserver://db, 40001, 1205, true",
        "sqlserver://db, 42000, 1205, true",
        "sqlserver://db, S0001, 1222, true",
        "sqlserver://db, 23000, 2627, false",
        "mysql://db, HY000, 1205, true",
        "mysql://db, 23000, 1062, false",
        "mysql://db, HY000, 60, false",
        "postgresql://db, 40P01, 0, true",
        "postgresql://db, 55P03, 0, true",
        "postgresql://db, 55000, 0, false",
        "postgresql://db, 25P02, 0, false"
    })
    void aDeadlockIsTransientAndARefusedRowIsNot(String url, String state, int code, boolean passes) {
        SqlFailures failures = new SqlFailures("jdbc:" + url);
        SQLException failure = new SQLException("it failed", state, code);
        BatchUpdateException batch = new BatchUpdateException();
        batch.setNextException(failure);
        assertThat(failures.passes(failure)).isEqualTo(passes);
        assertThat(failures.passes(batch)).as("within a batch's failure").isEqualTo(passes);
        assertThat(failures.lasts(failure)).as("in a lookup").isEqualTo(!passes && state.startsWith("42"));
    }
}
