package dev.joingen.it.connector;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.joingen.generate.Starter;
import dev.joingen.it.fixture.Build;
import dev.joingen.it.fixture.Jobs;
import dev.joingen.it.fixture.Program;
import dev.joingen.it.fixture.Project;
import java.io.IOException;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A packaged job on files as people really save them. */
class FilesIT {
    private static final String CSV =
            "id,name,total,placed_at\n1,\"Zoë, \"\"Z\"\"\nTwo\",12.5,2026-01-01T10:00:00Z\n2,Ben,,2026-01-01T10:00:00Z\n";
    private static final String JSON =
            "{\"id\":1,\"note\":\"größer\",\"at\":\"2026-01-01T10:01:00Z\"}\n{\"id\":2,\"note\":null,\"at\":\"2026-01-01T10:01:00Z\"}\n";

    private static Project project;

    @TempDir
    Path dir;

    @BeforeAll
    static void build(@TempDir Path home) throws Exception {
        new Starter(home, "com.acme", "app").write();
        Files.writeString(home.resolve("src/main/joins/names-ages.yaml"), """
                inputs:
                  orders:
                    fields: {id: long, name: string, total: decimal(6,2), placed_at: timestamp}
                    time: {field: placed_at}
                    source: {file: '${dir}/orders'}
                  notes:
                    fields: {id: long, note: string, at: timestamp}
                    time: {field: at}
                    source: {file: '${dir}/notes'}
                join: {type: full, left: orders, right: notes, keys: [id], interval: {from: 0s, to: 1h}}
                output: {select: [orders.id, name, total, note], sink: {file: '${dir}/rows'}}
                """);
        project = new Project(home);
        project.maven("package").succeeded();
    }

    private Program start(Project built, String... options) throws IOException {
        Stream<String> java = Stream.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString());
        return Program.start(
                dir,
                Map.of("dir", dir.toString()),
                Stream.of(
                                java,
                                Stream.of(options),
                                Stream.of("-jar", built.jar().toString(), "--parallelism", "2"))
                        .flatMap(words -> words)
                        .toList());
    }

    /** Each text as it is, and the first in the usual encodings. */
    private int save(String folder, String extension, List<String> texts) throws IOException {
        List<byte[]> files =
                new ArrayList<>(texts.stream().map(text -> text.getBytes(UTF_8)).toList());
        Stream.of(UTF_8, StandardCharsets.UTF_16LE, StandardCharsets.UTF_16BE)
                .forEach(encoding -> files.add(("\ufeff" + texts.get(0)).getBytes(encoding)));
        Files.createDirectories(dir.resolve(folder));
        for (int i = 0; i < files.size(); i++) {
            Files.write(dir.resolve(folder).resolve(i + extension), files.get(i));
        }
        Files.write(dir.resolve(folder).resolve("empty" + extension), new byte[0]);
        return files.size();
    }

    @Test
    void everyVariantGivesTheCleanFilesRows() throws Exception {
        String semicolons = CSV.replaceAll(",(?! )", ";").replace("12.5", "12,5");
        int orders = save(
                "orders",
                ".csv",
                List.of(
                        CSV,
                        CSV.replaceAll("(at|0Z)\n", "$1\r\n"),
                        CSV.strip(),
                        semicolons,
                        CSV.replaceAll(",(?! )", "\t"),
                        "Orders of the day\n\n" + CSV.replace("0Z\n", "0Z\n\n,,,\n"),
                        CSV.replace("id,name,total,placed_at", "ID, Name ,TOTAL,Placed At"),
                        "placed_at,extra,total,id,name\n2026-01-01 10:00:00,x,12.50,1,\"Zoë, \"\"Z\"\"\nTwo\"\n2026-01-01T11:00:00+01:00,y,,2,Ben\n"));
        int notes = save(
                "notes",
                ".json",
                List.of(
                        JSON,
                        JSON.replace("\n", "\r\n\r\n"),
                        "[\n" + JSON.strip().replace("\n", ",\n").replace(",\"", ",\n  \"") + "\n]",
                        JSON.replace("\"note\":null,", "\"extra\":{\"a\":[1]},")
                                .replace("ö", "\\u00f6")
                                .replace(":1,", ":\"1\",")));
        start(project).succeeded();

        assertThat(Jobs.lines(dir.resolve("rows")).stream()
                        .collect(Collectors.groupingBy(line -> line, Collectors.counting())))
                .isEqualTo(Map.of(
                        "{\"id\":1,\"name\":\"Zoë, \\\"Z\\\"\\nTwo\",\"total\":12.50,\"note\":\"größer\"}",
                                (long) orders * notes,
                        "{\"id\":2,\"name\":\"Ben\",\"total\":null,\"note\":null}", (long) orders * notes));
    }

    @Test
    @Tag("slow")
    void oneKeyOfTwiceTheHeapJoinsInATumblingWindow() throws Exception {
        Project windowed = new Project(Files.createDirectories(dir.resolve("project")));
        new Starter(windowed.folder(), "com.acme", "app").write();
        Files.writeString(windowed.folder().resolve("src/main/joins/names-ages.yaml"), """
                inputs:
                  orders:
                    fields: {id: long, name: string, placed_at: timestamp}
                    time: {field: placed_at}
                    source: {file: '${dir}/orders.csv'}
                  notes:
                    fields: {id: long, note: string, at: timestamp}
                    time: {field: at}
                    source: {file: '${dir}/notes.csv'}
                join: {type: full, left: orders, right: notes, keys: [id], window: {type: tumbling, size: 1h}}
                output: {select: [name, CHAR_LENGTH(note) AS length], sink: {file: '${dir}/rows'}}
                """);
        windowed.maven("package").succeeded();
        Files.writeString(
                dir.resolve("orders.csv"), "id,name,placed_at\n1,a,2026-01-01T10:00:00Z\n1,b,2026-01-01T10:30:00Z\n");
        try (Writer notes = Files.newBufferedWriter(dir.resolve("notes.csv"))) {
            notes.write("id,note,at\n");
            for (int row = 0; row < 250_000; row++) {
                notes.write("1," + "x".repeat(1_000) + ",2026-01-01T10:01:00Z\n");
            }
        }
        assertThat(start(windowed, "-Xmx128m").succeeded()).contains("500,000 matched, 500,000 written");
    }

    @Test
    @Tag("slow")
    void filesFourTimesTheHeapJoin() throws Exception {
        int rows = 250_000;
        String text = "x".repeat(1_000);
        try (Writer orders = Files.newBufferedWriter(
                        Files.createDirectories(dir.resolve("orders")).resolve("all.csv"));
                Writer notes = Files.newBufferedWriter(
                        Files.createDirectories(dir.resolve("notes")).resolve("all.jsonl"))) {
            orders.write("id,name,total,placed_at\n");
            for (int id = 0; id < rows; id++) {
                orders.write(id + "," + text + ",1,2026-01-01T10:00:00Z\n");
                notes.write("{\"id\":" + (rows - id) + ",\"note\":\"" + text + "\",\"at\":\"2026-01-01T10:01:00Z\"}\n");
            }
        }
        assertThat(start(project, "-Xmx128m").succeeded()).contains("RocksDB", "249,999 matched, 250,001 written");
    }

    @Test
    void aBadValueEndsTheJarWithItsMessageAlone() throws Exception {
        Build.write(dir.resolve("orders/1.csv"), CSV.replace("12.5", "cheap"));
        Build.write(dir.resolve("notes/1.jsonl"), JSON);
        try (Program job = start(project)) {
            assertThat(job.output())
                    .contains("1.csv:2: total: 'cheap' is not a decimal(6,2)")
                    .doesNotContain("Exception");
            assertThat(job.process().exitValue()).isOne();
        }
    }
}
