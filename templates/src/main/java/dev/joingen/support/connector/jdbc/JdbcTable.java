package dev.joingen.support.connector.jdbc;

import dev.joingen.support.DataException;
import dev.joingen.support.Printable;
import dev.joingen.support.format.Conventions;
import dev.joingen.support.job.Secrets;
import java.io.IOException;
import java.io.Serializable;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.SQLException;
import java.time.Duration;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Optional;
import java.util.Properties;
import java.util.ServiceLoader;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The options that JDBC sources and sinks share. It has no {@code toString}, since it holds a password. */
public abstract class JdbcTable<S extends JdbcTable<S>> implements Serializable {
    private static final long serialVersionUID = 1L;

    private final String url;
    private String table = "";
    private @Nullable String user;
    private @Nullable String password;
    private ZoneId zone = ZoneOffset.UTC;

    JdbcTable(String url) {
        this.url = url;
    }

    abstract S self();

    /** The table or view, perhaps with its schema before a dot. */
    public final S table(String name) {
        table = name;
        return self();
    }

    public final S user(String name) {
        user = name;
        return self();
    }

    public final S password(String secret) {
        password = secret;
        return self();
    }

    /** Where the times of a column without a zone are. */
    public final S zone(String id) {
        zone = Conventions.zone(id, address());
        return self();
    }

    final String tableName() {
        return table;
    }

    /** Where and how it writes. */
    final String place() {
        return String.join("\n", url, table, zone.getId());
    }

    final ZoneId zone() {
        return zone;
    }

    final SqlFailures failures() {
        return new SqlFailures(url);
    }

    /** The URL without its options and user, where a password can be. */
    final String address() {
        return Printable.line(
                url.replaceFirst("(?<=//|:thin:)[^?;]*@", "").replaceFirst("[?;].*", "") + ", table " + table);
    }

    /** A failure in words, with the address and without a secret. */
    final String describe(SQLException failure) {
        String cause = String.valueOf(failure.getMessage()).replace(url, "the URL");
        for (String secret :
                Stream.concat(Stream.ofNullable(password), Secrets.inUrl(url)).toList()) {
            cause = secret.isEmpty() ? cause : cause.replace(secret, "***");
        }
        return address() + ": " + Printable.line(cause);
    }

    /** What to throw for a failure that a restart may mend. For a failure that lasts, this method ends the job itself. */
    final IOException failure(SQLException e) {
        if (failures().lasts(e)) {
            throw new DataException(describe(e));
        }
        return new IOException(describe(e));
    }

    /** DriverManager would not see a driver in the job's own jar. */
    final Connection connect(Duration timeout) throws SQLException {
        Properties login = new Properties();
        Optional.ofNullable(user).ifPresent(name -> login.setProperty("user", name));
        Optional.ofNullable(password).ifPresent(secret -> login.setProperty("password", secret));
        if (url.startsWith("jdbc:postgresql:")) {
            String seconds = Long.toString(Math.max(1, timeout.toSeconds()));
            login.setProperty("connectTimeout", seconds);
            login.setProperty("loginTimeout", seconds);
            // Text then finds its match in a column of any type, such as uuid.
            login.setProperty("stringtype", "unspecified");
        } else if (url.startsWith("jdbc:mysql:")) {
            login.setProperty("connectTimeout", Long.toString(Math.min(Integer.MAX_VALUE, timeout.toMillis())));
            login.setProperty("rewriteBatchedStatements", "true");
        }
        for (Driver driver : ServiceLoader.load(Driver.class, JdbcTable.class.getClassLoader())) {
            if (driver.acceptsURL(url)) {
                return driver.connect(url, login);
            }
        }
        throw new DataException(address() + ": no JDBC driver on the class path takes this URL");
    }
}
