package dev.joingen.support.jdbc;

import dev.joingen.support.DataException;
import dev.joingen.support.JobException;
import dev.joingen.support.Printable;
import dev.joingen.support.format.RowShape;
import dev.joingen.support.lookup.LookupTable;
import java.io.Serializable;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.SQLException;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Optional;
import java.util.Properties;
import java.util.ServiceLoader;
import org.apache.flink.util.function.SerializableSupplier;
import org.jspecify.annotations.Nullable;

/** A {@code jdbc} source. It has no text of its own, since it holds a password. */
public final class JdbcInput implements Serializable {
    private static final long serialVersionUID = 1L;

    private final String url;
    private String table = "";
    private @Nullable String user;
    private @Nullable String password;
    private ZoneId zone = ZoneOffset.UTC;

    public JdbcInput(String url) {
        this.url = url;
    }

    /** The table or view, perhaps with its schema before a dot. */
    public JdbcInput table(String name) {
        table = name;
        return this;
    }

    public JdbcInput user(String name) {
        user = name;
        return this;
    }

    public JdbcInput password(String secret) {
        password = secret;
        return this;
    }

    /** Where the times of a column without a zone are. */
    public JdbcInput zone(String id) {
        try {
            zone = ZoneId.of(id);
        } catch (DateTimeException e) {
            throw new JobException("zone of " + address() + " must be a time zone, such as Europe/Paris");
        }
        return this;
    }

    public <T> LookupTable<T> lookup(SerializableSupplier<RowShape<T>> shape) {
        return new Table<>(this, shape);
    }

    String tableName() {
        return table;
    }

    ZoneId zone() {
        return zone;
    }

    /** The URL without its options and user, where a password can be. */
    String address() {
        return Printable.line(
                url.replaceFirst("(?<=//|:thin:)[^?;]*@", "").replaceFirst("[?;].*", "") + ", table " + table);
    }

    /** A failure in words, with the address and without a secret. */
    String describe(SQLException failure) {
        String cause = String.valueOf(failure.getMessage()).replace(url, "the URL");
        return address() + ": "
                + Printable.line(password == null || password.isEmpty() ? cause : cause.replace(password, "***"));
    }

    /** DriverManager would not see a driver in the job's own jar. */
    Connection connect(Duration timeout) throws SQLException {
        Properties login = new Properties();
        Optional.ofNullable(user).ifPresent(name -> login.setProperty("user", name));
        Optional.ofNullable(password).ifPresent(secret -> login.setProperty("password", secret));
        if (url.startsWith("jdbc:postgresql:")) {
            String seconds = Long.toString(Math.max(1, timeout.toSeconds()));
            login.setProperty("connectTimeout", seconds);
            login.setProperty("loginTimeout", seconds);
            // Text then finds its match in a column of any type, such as uuid.
            login.setProperty("stringtype", "unspecified");
        }
        for (Driver driver : ServiceLoader.load(Driver.class, JdbcInput.class.getClassLoader())) {
            if (driver.acceptsURL(url)) {
                return driver.connect(url, login);
            }
        }
        throw new DataException(address() + ": no JDBC driver on the class path takes this URL");
    }

    private record Table<T>(JdbcInput source, SerializableSupplier<RowShape<T>> shape) implements LookupTable<T> {
        @Override
        public Session<T> open(Duration timeout) {
            return new JdbcSession<>(source, shape.get(), timeout);
        }

        @Override
        public boolean findsKeys() {
            return true;
        }
    }
}
