package dev.joingen.generate;

import static org.assertj.core.api.Assertions.assertThat;

import dev.joingen.Specs;
import dev.joingen.diagnostic.Diagnostic;
import dev.joingen.plan.JoinNode;
import dev.joingen.plan.RecordPlan;
import dev.joingen.plan.SidePlan;
import dev.joingen.template.Library;
import dev.joingen.template.SupportFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class GeneratorTest {
    @Test
    void withoutSourcesOnlyTheLibraryAndItsSupportAreGenerated() {
        Generator.Generated generated = Specs.generate(Specs.SOUND.replaceAll(" +source:.*\n", ""));
        assertThat(generated.sources())
                .containsKeys("com/acme/PayJoin.java", "com/acme/support/operator/interval/IntervalJoinOperator.java");
        assertThat(generated.sources().keySet()).noneMatch(path -> path.matches(".*(Job\\.java|/file/.*|/format/.*)"));
        assertThat(generated.sources().values().stream()
                        .flatMap(String::lines)
                        .filter(line -> line.startsWith("import ")))
                .allMatch(line ->
                        line.matches("import (static )?(javax?|com\\.acme|org\\.apache\\.flink|org\\.slf4j)\\..*"));
    }

    @ParameterizedTest
    @CsvSource({"native, false", "cogroup, false", "union, false", "sql, true"})
    void onlySqlNeedsTheTableModules(String strategy, boolean needed) throws IOException {
        String spec = Specs.with(
                "interval: {from: 0s, to: 15m}", "window: {type: tumbling, size: 1m}\n  strategy: " + strategy);
        try (ClassPath empty = new ClassPath(List.of())) {
            List<Library> missing =
                    Libraries.missing(Specs.generate(spec).sources().values(), empty);
            assertThat(missing.stream().filter(library -> library.artifact().startsWith("flink-table")))
                    .hasSize(needed ? 3 : 0);
        }
    }

    @ParameterizedTest
    @CsvSource({
        "primary_key: order_id, ONE_ROW",
        "'primary_key: [order_id, code]', BY_PRIMARY_KEY",
        "description: none, COUNTED"
    })
    void anUnboundedStepKeepsRowsByWhatIsKnownOfThem(String key, SidePlan.Layout layout) {
        String spec = Specs.with("time: {field: paid_at}", key)
                .replace("interval: {from: 0s, to: 15m}", "unbounded: {ttl: 1d}");
        assertThat(Specs.generate(spec)
                        .plans()
                        .get(0)
                        .steps()
                        .get(0)
                        .right()
                        .retention()
                        .layout())
                .isEqualTo(layout);
    }

    @Test
    void onlyTheFieldsInUseAreKeptAndNoKey() {
        JoinNode step = Specs.generate(Specs.with("[id, paid_at]", "[id, order_id, total, paid_at]"))
                .plans()
                .get(0)
                .steps()
                .get(0);
        assertThat(step.left().kept().components())
                .extracting(RecordPlan.Component::name)
                .containsExactly("total");
        assertThat(step.right().kept().components()).isEmpty();
    }

    @Test
    void byDefaultEveryFieldIsSelectedAndClashesArePrefixed() {
        String spec = Specs.with("interval: {from: 0s, to: 15m}", "window: {type: session, gap: 1m}")
                .replaceAll("(?s)output:.*", "");
        assertThat(Specs.generate(spec).plans().get(0).results().get(0).row().components())
                .extracting(RecordPlan.Component::name)
                .containsExactly(
                        "id",
                        "orders_code",
                        "total",
                        "rate",
                        "placed_at",
                        "order_id",
                        "payments_code",
                        "tags",
                        "paid_at",
                        "window_start",
                        "window_end");
    }

    @Test
    void aFolderKeepsWhatIsNotThisOwners(@TempDir Path root) throws IOException {
        String text = "// " + SupportFiles.MARK;
        OutputFolder one = new OutputFolder(root, "one");
        one.sync(new TreeMap<>(Map.of("a/Stale.java", text, "Shared.java", text, "Edited.java", text)));
        new OutputFolder(root, "other").sync(new TreeMap<>(Map.of("Shared.java", text)));
        Files.writeString(root.resolve("Edited.java"), "// mine now");
        Files.writeString(root.resolve("Foreign.java"), text);

        assertThat(one.sync(new TreeMap<>())).isEqualTo(new OutputFolder.Changes(Set.of(), 1));
        assertThat(root.toFile().list())
                .containsExactlyInAnyOrder(".joingen", "Shared.java", "Edited.java", "Foreign.java");
    }

    @Test
    void supportOfAnotherVersionIsFoundOnTheClassPath(@TempDir Path classes) throws IOException {
        Path source = Files.writeString(
                classes.resolve("Version.java"),
                Specs.generate(Specs.SOUND).sources().get("com/acme/support/Version.java"));
        assertThat(ToolProvider.getSystemJavaCompiler()
                        .run(null, null, null, "-proc:none", "-d", classes.toString(), source.toString()))
                .isZero();
        try (ClassPath classPath = new ClassPath(List.of(classes))) {
            assertThat(classPath.otherSupport("com.acme.support", "test")).isEmpty();
            assertThat(classPath.otherSupport("com.acme.support", "tes")).hasSize(1);
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{description: Orders., fields: {id: long}, time: {field: at}, source: {file: a.csv}}",
                "{servers: 'kafka:9092', format: avro}"
            })
    void aPartThatNoSpecUsesGetsOneWarning(String part) {
        Generator.Generated generated = Specs.generate(part);
        assertThat(generated.errors()).isZero();
        assertThat(generated.diagnostics())
                .singleElement()
                .extracting(Diagnostic::message)
                .isEqualTo("this is a part of a spec, but no spec uses it");
        assertThat(Specs.generate(part.replaceFirst("\\{", "{inputs: {}, ")).errors())
                .isPositive();
    }

    @Test
    void aSelectedTextMayLookLikeAParameter() {
        Generator.Generated generated =
                Specs.generate(Specs.with("select: [id, paid_at]", "select: [\"'${x}' AS said\"]"));
        assertThat(generated.errors()).as(Specs.messages(generated)).isZero();
        assertThat(generated.sources().values()).anyMatch(source -> source.contains("\"${x}\""));
    }
}
