package dev.joingen.sqlimport;

import static org.assertj.core.api.Assertions.assertThat;

import dev.joingen.diagnostic.Diagnostic;
import dev.joingen.diagnostic.Diagnostics;
import dev.joingen.diagnostic.SourceFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** How a spec reads, and what is refused. The rows are compared with Flink's in the integration tests. */
class SqlImporterTest {
    private static final String TABLES = """
            CREATE TABLE orders (id BIGINT, customer STRING, placed TIMESTAMP_LTZ(3), arrived AS PROCTIME(), WATERMARK FOR placed AS placed - INTERVAL '5' SECOND)
              WITH ('connector' = 'kafka', 'topic' = 'orders', 'properties.bootstrap.servers' = '${KAFKA}', 'format' = 'json');
            CREATE TABLE payments (order_id BIGINT, paid TIMESTAMP_LTZ(3), WATERMARK FOR paid AS paid)
              WITH ('connector' = 'filesystem', 'path' = 'payments', 'format' = 'csv');
            CREATE TABLE customers (name STRING, city STRING)
              WITH ('connector' = 'jdbc', 'url' = 'jdbc:postgresql://db/shop', 'table-name' = 'customers', 'username' = 'app', 'password' = 'open-sesame');
            """;

    private final Diagnostics diagnostics = new Diagnostics();

    private String specOf(String statements) {
        return new SqlImporter().specOf(new SourceFile("job.sql", TABLES + statements), diagnostics);
    }

    @Test
    void joinsBecomeAChainWithBounds() {
        assertThat(specOf("""
                        SELECT o.id, c.city FROM orders o
                        LEFT JOIN payments p ON p.order_id = o.id AND p.paid BETWEEN o.placed AND o.placed + INTERVAL '15' MINUTE
                        JOIN customers FOR SYSTEM_TIME AS OF o.arrived c ON c.name = o.customer
                        """))
                .contains("keys: {id: order_id}", "interval: {from: 0s, to: 15m}", "lookup:", "delay: 5s", "${KAFKA}")
                .doesNotContain("views:", "open-sesame");
    }

    @Test
    void anOptionWithoutAnEquivalentKeepsTheConnectorAndIsNamed() {
        assertThat(specOf("""
      CREATE TABLE lenient (id INT) WITH ('connector' = 'filesystem', 'path' = 'in', 'format' = 'csv', 'csv.ignore-parse-errors' = 'true');
      SELECT id FROM lenient
      """)).contains("connector: filesystem");
        assertThat(diagnostics.all())
                .singleElement()
                .extracting(Diagnostic::render)
                .asString()
                .contains("job.sql:7:", "lacks csv.ignore-parse-errors");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            SET 'table.exec.state.ttl' = '36 h'; | ttl: 1d 12h
            ""                                   | ttl: forever
            """)
    void theScriptsTtlIsTheJoins(String setting, String ttl) {
        assertThat(specOf(setting + "SELECT id FROM orders JOIN payments ON id = order_id"))
                .contains(ttl);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            SELECT id FROM orders UNION ALL SELECT order_id FROM payments              | UNION
            SELECT id, SUM(id) OVER (ORDER BY placed) FROM orders                      | OVER
            SELECT customer, COUNT(*) FROM orders GROUP BY ROLLUP (customer)           | ROLLUP
            SELECT customer, COLLECT(customer) FROM orders GROUP BY customer           | no aggregate COLLECT
            SELECT customer, LISTAGG(customer) FROM orders GROUP BY customer           | another result than Flink

            SELECT id FROM invoices                                                    | invoices
            SELECT total FROM orders                                                   | total
            SELECT id FROM orders WHERE my_function(id)                                | (?i)my_function
            SELECT id FROM orders WHERE                                                | (?i)sql
            """)
    void whatHasNoEquivalentIsAnErrorInItsLine(String query, String cause) {
        assertThat(specOf(query)).isNull();
        assertThat(diagnostics.all().get(0).render().lines().findFirst().orElseThrow())
                .startsWith("job.sql:7:")
                .containsPattern(cause);
    }
}
