package dev.joingen.it.goal;

import static org.assertj.core.api.Assertions.assertThat;

import dev.joingen.it.fixture.Project;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.flink.util.FileUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A project compiles only the templates that its specs need, so no other test compiles them all on the older Flink. */
class LongTermFlinkIT {
    @Test
    void everyTemplateCompiles(@TempDir Path copy) throws Exception {
        for (String part : List.of("pom.xml", "templates/pom.xml", "templates/src/main")) {
            Files.createDirectories(copy.resolve(part).getParent());
            FileUtils.copy(
                    new org.apache.flink.core.fs.Path(Path.of("..", part).toUri()),
                    new org.apache.flink.core.fs.Path(copy.resolve(part).toUri()),
                    false);
        }
        new Project(copy.resolve("templates"))
                .maven(
                        "compile",
                        "-Dflink.version=" + System.getProperty("flink.lts.version"),
                        "-Dkafka-connector.version=" + System.getProperty("kafka-connector.lts.version"))
                .succeeded();
        assertThat(copy.resolve("templates/target/classes/dev/joingen/support/connector/kafka/KafkaInput.class"))
                .exists();
    }
}
