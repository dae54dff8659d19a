package dev.joingen.generate;

import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A library that generated code may need.
 *
 * @param sign what a generated source has if it needs the library
 * @param resource a file by which the library is known, in whatever jar it comes
 * @param version its name among the {@link Versions}, or null for Flink's own modules, which have the project's version of Flink
 */
public record Library(
        String sign,
        String resource,
        String group,
        String artifact,
        @Nullable String version) {
    private static final String FLINK = "org.apache.flink";
    private static final String PLANNER_LOADER = "table/planner/loader/DelegatePlannerFactory";
    private static final List<Library> ALL = List.of(
            flink("import org.apache.flink.", "streaming/api/datastream/DataStream", "streaming-java"),
            flink("Job.Sources.", "client/deployment/executors/LocalExecutor", "clients"),
            flink("import org.apache.flink.connector.file.", "connector/file/src/FileSource", "connector-files"),
            flink("import org.apache.flink.connector.kafka.", "connector/base/DeliveryGuarantee", "connector-base"),
            new Library(
                    "import org.apache.flink.connector.kafka.",
                    "org/apache/flink/connector/kafka/source/KafkaSource.class",
                    FLINK,
                    "flink-connector-kafka",
                    "kafka"),
            new Library("import org.apache.avro.", "org/apache/avro/Schema.class", "org.apache.avro", "avro", "avro"),
            new Library(
                    "(\"jdbc:mysql://", "com/mysql/cj/jdbc/Driver.class", "com.mysql", "mysql-connector-j", "mysql"),
            flink(".state(\"rocksdb\")", "contrib/streaming/state/EmbeddedRocksDBStateBackend", "statebackend-rocksdb"),
            flink(
                    "import org.apache.flink.table.",
                    "table/api/bridge/java/StreamTableEnvironment",
                    "table-api-java-bridge"),
            flink("import org.apache.flink.table.", "table/runtime/typeutils/ExternalTypeInfo", "table-runtime"),
            flink("import org.apache.flink.table.", PLANNER_LOADER, "table-planner-loader"),
            new Library(
                    "(\"jdbc:postgresql://",
                    "org/postgresql/Driver.class",
                    "org.postgresql",
                    "postgresql",
                    "postgresql"),
            new Library(
                    "import de.siegmar.",
                    "de/siegmar/fastcsv/reader/FieldMismatchStrategy.class",
                    "de.siegmar",
                    "fastcsv",
                    "fastcsv"),
            new Library(
                    "import com.fasterxml.",
                    "com/fasterxml/jackson/core/StreamReadFeature.class",
                    "com.fasterxml.jackson.core",
                    "jackson-core",
                    "jackson"));

    private static Library flink(String sign, String className, String module) {
        return new Library(sign, "org/apache/flink/" + className + ".class", FLINK, "flink-" + module, null);
    }

    public static List<Library> all() {
        return ALL;
    }

    /** The libraries that the sources need and the class path lacks. */
    public static List<Library> missing(Collection<String> sources, ClassPath classPath) {
        return ALL.stream()
                .filter(library -> sources.stream().anyMatch(source -> source.contains(library.sign)))
                .filter(library -> !classPath.has(library.resource))
                // The planner itself serves as well as its loader.
                .filter(library -> !classPath.has(
                        library.resource.replace(PLANNER_LOADER, "table/planner/delegation/DefaultPlannerFactory")))
                .toList();
    }

    /** The element to paste into a pom. A cluster has Flink's own modules, so those are {@code provided}. */
    public String dependency(String flink) {
        String number = version == null ? flink : Versions.forFlink(version, flink);
        return """
                <dependency>
                  <groupId>%s</groupId>
                  <artifactId>%s</artifactId>
                  <version>%s</version>%s
                </dependency>""".formatted(group, artifact, number, version == null ? "\n  <scope>provided</scope>" : "");
    }
}
