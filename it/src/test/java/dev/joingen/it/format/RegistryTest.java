package dev.joingen.it.format;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.joingen.it.fixture.AllTypes;
import dev.joingen.it.fixture.Build;
import dev.joingen.it.fixture.Jobs;
import dev.joingen.it.fixture.Kafka;
import dev.joingen.it.fixture.Program;
import dev.joingen.it.fixture.SchemaRegistry;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyStore;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A registry as companies run it: behind TLS and a token, on several servers, with loose schemas, and closed to new ones. */
class RegistryTest {
    private static final String STORE_PASSWORD = "open-rye-8";

    /** Avro's strict parser refuses both the namespace and the default. */
    private static final String LOOSE =
            "{\"type\":\"record\",\"name\":\"Row\",\"namespace\":\"shop-eu.orders\",\"fields\":[{\"name\":\"id\",\"type\":\"int\",\"default\":null}]}";

    private static Kafka kafka;
    private static SchemaRegistry registry;
    private static Path keys;

    @TempDir
    Path dir;

    private Kafka.Topics topics;

    @BeforeAll
    static void start(@TempDir Path home) throws Exception {
        String topic =
                "{kafka: '${t}l', servers: '${servers}', format: avro-confluent, %s registry: {url: ['${away}', '${registry}'], token: '${token}', %s}}";
        String store = "truststore: '${store}', truststore_password: '${store_password}'";
        String rejects = "rejects: {file: '${dir}/rejects'}";
        Build.compile(Map.of(
                "RegistryRead",
                AllTypes.spec("id: int", topic.formatted("stop: latest,", store), AllTypes.TO_JSON) + rejects,
                "RegistryUntrusted",
                AllTypes.spec("id: int", topic.formatted("stop: latest,", ""), AllTypes.TO_JSON) + rejects,
                "RegistryLatest",
                AllTypes.spec("id: int", AllTypes.FROM_JSON, topic.formatted("", store + ", register: false")),
                "RegistryKnown",
                AllTypes.spec(
                        "id: int",
                        AllTypes.FROM_JSON,
                        topic.formatted("schema: '${dir}/row.avsc',", store + ", register: false"))));
        kafka = new Kafka(home);
        keys = home.resolve("keys.p12");
        keytool("-genkeypair", "-keyalg", "EC", "-dname", "CN=registry", "-ext", "san=ip:127.0.0.1");
        keytool("-exportcert", "-rfc", "-file", keys.resolveSibling("keys.pem").toString());
        KeyManagerFactory own = KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
        own.init(KeyStore.getInstance(keys.toFile(), STORE_PASSWORD.toCharArray()), STORE_PASSWORD.toCharArray());
        SSLContext tls = SSLContext.getInstance("TLS");
        tls.init(own.getKeyManagers(), null, null);
        registry = new SchemaRegistry(tls);
    }

    private static void keytool(String... arguments) throws Exception {
        Stream<String> tool = Stream.of(
                Path.of(System.getProperty("java.home"), "bin", "keytool").toString(),
                "-keystore",
                keys.toString(),
                "-storepass",
                STORE_PASSWORD);
        Program.start(
                        keys.getParent(),
                        Map.of(),
                        Stream.concat(tool, Stream.of(arguments)).toList())
                .succeeded();
    }

    @AfterAll
    static void stop() {
        kafka.close();
        registry.close();
    }

    @BeforeEach
    void prepare() throws Exception {
        topics = kafka.topics(1);
        AllTypes.write(dir, List.of("{\"id\":7}"));
    }

    /** The first server of the list is one that has been stopped. */
    private void run(String name, String... more) throws Exception {
        String away;
        try (SchemaRegistry stopped = new SchemaRegistry()) {
            away = stopped.url();
        }
        Stream<String> parameters = Stream.of(
                "away=" + away,
                "registry=" + registry.url(),
                "token=" + SchemaRegistry.TOKEN,
                "store=" + keys,
                "store_password=" + STORE_PASSWORD);
        Jobs.run(
                name,
                dir,
                topics.flags(Stream.concat(parameters, Stream.of(more))
                        .map(one -> "--param=" + one)
                        .toArray(String[]::new)));
    }

    private static byte[] seven(int schema) {
        return ByteBuffer.allocate(6)
                .put((byte) 0)
                .putInt(schema)
                .put((byte) 14)
                .array();
    }

    @ParameterizedTest
    @ValueSource(strings = {"keys.p12", "keys.pem"})
    void eachSchemaCostsOneRequestWhetherItIsLooseOrUnknown(String store) throws Exception {
        int loose = registry.register("orders", LOOSE);
        IntStream.range(0, 100).forEach(n -> topics.putBytes("l", 0, null, null, seven(n % 2 == 0 ? loose : 9)));
        topics.flush();
        int before = registry.requests();
        run("RegistryRead", "store=" + keys.resolveSibling(store));
        assertThat(Jobs.lines(dir.resolve("rows"))).hasSize(50).containsOnly("{\"id\":7}");
        assertThat(Jobs.lines(dir.resolve("rejects"))).hasSize(50);
        assertThat(registry.requests() - before).isEqualTo(2);
    }

    @Test
    void aWrongTokenOrAnUnknownCertificateEndsTheJob() throws Exception {
        topics.putBytes("l", 0, null, null, seven(9));
        topics.flush();
        assertThatThrownBy(() -> run("RegistryRead", "token=hunter2"))
                .hasMessageContaining("answers 401")
                .hasMessageNotContaining("hunter2");
        assertThatThrownBy(() -> run("RegistryUntrusted")).hasMessageContaining("give the registry a truststore");
    }

    @ParameterizedTest
    @ValueSource(strings = {"RegistryLatest", "RegistryKnown"})
    void aSinkThatDoesNotRegisterWritesTheSubjectsSchema(String name) throws Exception {
        String schema = "{\"type\":\"record\",\"name\":\"Row\",\"fields\":[{\"name\":\"id\",\"type\":\"int\"}]}";
        String subject = topics.name("l") + "-value";
        Files.writeString(dir.resolve("row.avsc"), schema);
        assertThatThrownBy(() -> run(name)).hasMessageContainingAll("404", subject);

        int id = registry.register(subject, schema);
        run(name);
        assertThat(topics.records("l"))
                .singleElement()
                .extracting(ConsumerRecord::value)
                .isEqualTo(seven(id));
    }
}
