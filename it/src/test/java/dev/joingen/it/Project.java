package dev.joingen.it;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.joingen.generate.Starter;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A project from {@code init}, which real Maven builds with the plugin that this build has installed. */
record Project(Path folder) {
    private static final Pattern DEPENDENCY = Pattern.compile("(?s)<dependency>.*?</dependency>");

    /** Does as a user would: when the build names libraries that it lacks, they go into the pom. */
    static Project packaged(Path folder, String flink, Map<String, String> specs, String moreDependencies)
            throws Exception {
        new Starter(folder, "com.acme", "app").write();
        for (Map.Entry<String, String> spec : specs.entrySet()) {
            Build.write(folder.resolve("src/main/joins/" + spec.getKey() + ".yaml"), spec.getValue());
        }
        Path pom = folder.resolve("pom.xml");
        Files.writeString(pom, Files.readString(pom).replaceFirst("(?<=<flink.version>)[^<]+", flink));
        Project project = new Project(folder);
        String refusal = project.maven("generate-sources").output();
        String missing =
                DEPENDENCY.matcher(refusal).results().map(MatchResult::group).collect(joining());
        assertThat(missing).as(refusal).contains("flink-connector-kafka");
        Files.writeString(
                pom,
                Files.readString(pom).replaceFirst("</dependencies>", missing + moreDependencies + "</dependencies>"));
        project.maven("package", "-DskipTests").succeeded();
        return project;
    }

    Path jar() {
        return folder.resolve("target/app.jar");
    }

    Program maven(String... arguments) throws IOException {
        return maven(Path.of(System.getProperty("maven.home")), arguments);
    }

    Program maven(Path home, String... arguments) throws IOException {
        String command = home.resolve("bin")
                .resolve(File.separatorChar == '/' ? "mvn" : "mvn.cmd")
                .toString();
        Stream<String> start =
                Stream.of(command, "-B", "-ntp", "-Dmaven.repo.local=" + System.getProperty("joingen.repository"));
        return Program.start(
                folder, Map.of(), Stream.concat(start, Stream.of(arguments)).toList());
    }
}
