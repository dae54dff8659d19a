package dev.joingen.it;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** A join that passes a field of every type through, so that a source or a sink can be tried with each. */
final class AllTypes {
    static final String FIELDS =
            "id: int not null, s: string, b: boolean, sh: short, l: long, f: float, d: double, dec: decimal(12,3), day: date,"
                    + " t: timestamp, bin: bytes, tags: array<string>, counts: 'map<string,int>', part: 'row<x int, at timestamp>'";

    static final List<String> ROWS = List.of(
            "{\"id\":1,\"s\":\"Zoë 'q' 字\",\"b\":true,\"sh\":-7,\"l\":9007199254740993,\"f\":0.1,\"d\":-2.5,\"dec\":-123456789.120,\"day\":\"1969-12-31\","
                    + "\"t\":\"2026-03-01T10:00:00.123Z\",\"bin\":\"AP8Q\",\"tags\":[\"a,b\",null],\"counts\":{\"k\":1},\"part\":{\"x\":3,\"at\":\"1969-12-31T23:59:59.999Z\"}}",
            "{\"id\":2,\"s\":null,\"b\":null,\"sh\":null,\"l\":null,\"f\":null,\"d\":null,\"dec\":null,\"day\":null,\"t\":null,\"bin\":null,\"tags\":null,\"counts\":null,\"part\":null}");

    static final String FROM_JSON = "{file: '${dir}/in.jsonl'}";
    static final String TO_JSON = "{file: '${dir}/rows'}";

    private AllTypes() {}

    static String spec(String source, String sink) {
        return spec(FIELDS, source, sink);
    }

    /** No row has a partner, so the result is the input. */
    static String spec(String fields, String source, String sink) {
        return """
                inputs:
                  rows: {fields: {%s}, source: %s}
                  none: {fields: {id: int}, source: {file: '${dir}/none.jsonl'}}
                join: {type: anti, left: rows, right: none, keys: [id], lookup: {}}
                output: {sink: %s}
                """.formatted(fields, source, sink);
    }

    static void write(Path dir, List<String> rows) throws IOException {
        Files.write(dir.resolve("in.jsonl"), rows);
        Files.write(dir.resolve("none.jsonl"), List.of());
    }
}
