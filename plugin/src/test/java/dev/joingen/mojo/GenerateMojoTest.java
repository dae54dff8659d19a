package dev.joingen.mojo;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.joingen.Specs;
import dev.joingen.generate.Libraries;
import dev.joingen.template.Library;
import java.io.IOException;
import java.lang.reflect.Proxy;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.maven.api.plugin.testing.InjectMojo;
import org.apache.maven.api.plugin.testing.MojoExtension;
import org.apache.maven.api.plugin.testing.MojoParameter;
import org.apache.maven.api.plugin.testing.MojoTest;
import org.apache.maven.artifact.Artifact;
import org.apache.maven.artifact.DefaultArtifact;
import org.apache.maven.artifact.handler.DefaultArtifactHandler;
import org.apache.maven.model.Plugin;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.plugin.logging.SystemStreamLog;
import org.apache.maven.project.MavenProject;
import org.codehaus.plexus.util.xml.Xpp3Dom;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.sonatype.plexus.build.incremental.BuildContext;

@MojoTest
class GenerateMojoTest {
    @TempDir
    Path base;

    private final MavenProject project = new MavenProject();
    private final StringBuilder errors = new StringBuilder();
    private Path spec;
    private Path output;

    @BeforeEach
    void makeProject() throws IOException {
        project.setFile(base.resolve("pom.xml").toFile());
        project.setGroupId("com.acme");
        project.getBuild().setDirectory("target");
        spec = Files.createDirectories(base.resolve("joins/deep")).resolve("pay.yml");
        output = base.resolve("generated");
        Files.writeString(spec, Specs.SOUND);
        dependOn(Libraries.all());
    }

    /** A dependency with an empty file for each library's sign of presence. */
    private void dependOn(List<Library> libraries) throws IOException {
        Path folder = Files.createTempDirectory(base, "dependency");
        for (Library library : libraries) {
            Files.createDirectories(folder.resolve(library.resource()).getParent());
            Files.write(folder.resolve(library.resource()), new byte[0]);
        }
        Artifact artifact = new DefaultArtifact(
                "org.apache.flink", "flink-core", "1.20.1", "provided", "jar", "", new DefaultArtifactHandler());
        artifact.setFile(folder.toFile());
        project.setArtifacts(Set.of(artifact));
    }

    private void execute(GenerateMojo mojo) throws Exception {
        MojoExtension.setVariableValueToObject(mojo, "project", project);
        MojoExtension.setVariableValueToObject(
                mojo, "specDirectory", base.resolve("joins").toFile());
        MojoExtension.setVariableValueToObject(mojo, "outputDirectory", output.toFile());
        MojoExtension.setVariableValueToObject(
                mojo, "resourceDirectory", base.resolve("resources").toFile());
        mojo.setLog(new SystemStreamLog() {
            @Override
            public void error(CharSequence message) {
                errors.append(message).append('\n');
            }
        });
        mojo.execute();
    }

    @Test
    @InjectMojo(goal = "generate")
    void registersItsRootWritesOnlyChangesAndRemovesStaleFiles(GenerateMojo mojo) throws Exception {
        execute(mojo);
        assertThat(project.getCompileSourceRoots()).contains(output.toString());
        assertThat(project.getProperties()).containsEntry("joingen.mainClass", "com.acme.joins.PayJob");
        Path joins = output.resolve("com/acme/joins");
        FileTime old = FileTime.fromMillis(0);
        Files.setLastModifiedTime(joins.resolve("PayOrders.java"), old);
        Files.setLastModifiedTime(joins.resolve("PayJoin.java"), old);

        Files.writeString(spec, Specs.SOUND.replace("payments", "refunds"));
        execute(mojo);
        assertThat(Files.getLastModifiedTime(joins.resolve("PayOrders.java"))).isEqualTo(old);
        assertThat(Files.getLastModifiedTime(joins.resolve("PayJoin.java"))).isNotEqualTo(old);
        assertThat(joins.resolve("PayRefunds.java")).exists();
        assertThat(joins.resolve("PayPayments.java")).doesNotExist();
    }

    @Test
    @InjectMojo(goal = "generate")
    void aMistakeFailsTheBuildWithoutACauseAndWritesNothing(GenerateMojo mojo) throws IOException {
        Files.writeString(spec, Specs.with("to: 15m", "to: 15"));
        assertThatThrownBy(() -> execute(mojo))
                .isInstanceOf(MojoFailureException.class)
                .hasNoCause();
        assertThat(errors).startsWith("joins/deep/pay.yml:15:28: the duration 15 has no unit");
        assertThat(output).doesNotExist();
    }

    @Test
    @InjectMojo(goal = "generate")
    void aMissingModuleIsGivenAsADependencyInTheProjectsVersion(GenerateMojo mojo) throws IOException {
        dependOn(Libraries.all().stream()
                .filter(library -> !library.artifact().equals("flink-connector-files"))
                .toList());
        assertThatThrownBy(() -> execute(mojo)).hasMessageContaining("lacks flink-connector-files;");
        assertThat(errors)
                .contains(
                        "<artifactId>flink-connector-files</artifactId>\n  <version>1.20.1</version>\n  <scope>provided</scope>");
    }

    @Test
    @InjectMojo(goal = "generate")
    void sourcesAreAsciiUnlessTheProjectIsUtf8(GenerateMojo mojo) throws Exception {
        Files.write(spec, Specs.with("rate: double", "größe: double").getBytes(StandardCharsets.UTF_16));
        execute(mojo);
        assertThat(output.resolve("com/acme/joins/PayOrders.java"))
                .content(UTF_8)
                .contains("gr\\u00f6\\u00dfe");
        project.getProperties().setProperty("project.build.sourceEncoding", "UTF-8");
        execute(mojo);
        assertThat(output.resolve("com/acme/joins/PayOrders.java"))
                .content(UTF_8)
                .contains("größe");
    }

    @Test
    @InjectMojo(goal = "generate")
    @MojoParameter(name = "skip", value = "true")
    void skipWritesNothing(GenerateMojo mojo) throws Exception {
        execute(mojo);
        assertThat(output).doesNotExist();
    }

    @Test
    void anIdeGetsMarkersAndBuildsOnlyAfterAChange() throws Exception {
        List<String> calls = new ArrayList<>();
        AtomicBoolean changed = new AtomicBoolean(true);
        BuildContext ide = (BuildContext) Proxy.newProxyInstance(
                getClass().getClassLoader(),
                new Class<?>[] {BuildContext.class},
                (proxy, method, arguments) -> switch (method.getName()) {
                    case "isIncremental" -> true;
                    case "hasDelta" -> changed.get();
                    default -> calls.add(method.getName() + Arrays.toString(arguments));
                });
        execute(new GenerateMojo(ide));
        assertThat(calls).contains("removeMessages[" + spec + "]", "refresh[" + output + "]");
        assertThat(base.resolve("target/joingen.schema.json")).exists();

        Files.writeString(spec, Specs.with("to: 15m", "to: 15"));
        changed.set(false);
        execute(new GenerateMojo(ide));
        changed.set(true);
        assertThatThrownBy(() -> execute(new GenerateMojo(ide))).isInstanceOf(MojoFailureException.class);
        assertThat(calls).last().asString().startsWith("addMessage[" + spec + ", 15, 28, the duration 15 has no unit");
    }

    @Test
    @InjectMojo(goal = "generate")
    void aJavaTargetBelow17GetsOneSentence(GenerateMojo mojo) throws Exception {
        Plugin compiler = new Plugin();
        compiler.setArtifactId("maven-compiler-plugin");
        project.getBuild().addPlugin(compiler);
        project.getProperties().setProperty("maven.compiler.source", "1.8");
        assertThatThrownBy(() -> execute(mojo))
                .hasMessage(
                        "Generated code needs Java 17, but the project is compiled for Java 8: set maven.compiler.release to 17 or more.");

        project.getProperties().setProperty("maven.compiler.release", "21");
        execute(mojo);

        Xpp3Dom options = new Xpp3Dom("configuration");
        options.addChild(new Xpp3Dom("release"));
        options.getChild("release").setValue("11");
        compiler.setConfiguration(options);
        assertThatThrownBy(() -> execute(mojo)).hasMessageContaining("compiled for Java 11");
    }
}
