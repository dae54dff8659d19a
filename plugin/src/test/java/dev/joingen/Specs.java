package dev.joingen;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.joingen.diagnostic.Diagnostic;
import dev.joingen.diagnostic.SourceFile;
import dev.joingen.generate.Generator;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A sound spec for tests to change. */
public final class Specs {
    public static final String SOUND = """
            inputs:
              orders:
                fields: {id: long not null, code: string, total: decimal(10,2), rate: double, placed_at: timestamp}
                time: {field: placed_at, delay: 5s}
                source: {file: orders.csv}
              payments:
                fields: {order_id: long, code: string, tags: array<string>, paid_at: timestamp}
                time: {field: paid_at}
                source: {file: payments.jsonl}
            join:
              type: left
              left: orders
              right: payments
              keys: {id: order_id}
              interval: {from: 0s, to: 15m}
            output:
              select: [id, paid_at]
            """;

    private Specs() {}

    /** The sound spec with the first occurrence of a text replaced, in which a backslash and an n break the line. */
    public static String with(String text, String replacement) {
        String old = text.replace("\\n", "\n");
        assertThat(SOUND).contains(old);
        return SOUND.replaceFirst(Pattern.quote(old), Matcher.quoteReplacement(replacement.replace("\\n", "\n")));
    }

    public static Generator.Generated generate(String spec) {
        return new Generator("com.acme", "test").generate(List.of(new SourceFile("src/main/joins/pay.yaml", spec)));
    }

    public static String messages(Generator.Generated generated) {
        return generated.diagnostics().stream().map(Diagnostic::render).collect(joining("\n"));
    }

    /** Holds a committed file to this text. With {@code -Djoingen.accept}, it writes the file first. */
    public static void assertAccepted(Path file, String text) throws IOException {
        if (System.getProperty("joingen.accept") != null) {
            Files.writeString(file, text);
        }
        assertThat(Files.readString(file))
                .as("%s; to accept a change, run with -Djoingen.accept", file)
                .isEqualTo(text);
    }
}
