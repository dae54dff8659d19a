package dev.joingen.compat;

import dev.joingen.diagnostic.Diagnostics;
import dev.joingen.diagnostic.Mistake;
import dev.joingen.diagnostic.SourceFile;
import dev.joingen.diagnostic.Span;
import dev.joingen.model.Strategy;
import dev.joingen.plan.Plan;
import dev.joingen.spec.Value;
import dev.joingen.spec.YamlReader;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.yaml.snakeyaml.DumperOptions;
import org.yaml.snakeyaml.Yaml;

/** What the savepoints of a project's joins depend on: for each join's qualified name, its facts. */
public record Lock(int format, Map<String, Map<String, String>> joins) {
    private static final int FORMAT = 3;

    public static final Lock NONE = new Lock(FORMAT, Map.of());

    private static final String HEADER = """
            # What the joins' savepoints depend on. The build stops a change that would break them.
            # Commit this file. mvn joingen:lock writes it anew.
            """;

    public static Lock of(List<Plan> plans, String flink) {
        Map<String, Map<String, String>> joins = new TreeMap<>();
        for (Plan plan : plans) {
            Map<String, String> facts = new LinkedHashMap<>();
            new Facts(plan, flink).all().forEach((name, fact) -> facts.put(name, fact.value()));
            joins.put(plan.spec().qualifiedName(), facts);
        }
        return new Lock(FORMAT, joins);
    }

    /** What is wrong with the file is reported, and then it locks nothing. */
    public static Lock read(SourceFile file, Diagnostics diagnostics) {
        return Objects.requireNonNullElse(diagnostics.attempt(() -> parse(file, diagnostics)), NONE);
    }

    private static Lock parse(SourceFile file, Diagnostics diagnostics) {
        int conflict = file.text().indexOf("\n<<<<<<<") + 1;
        if (conflict > 0) {
            throw damaged(new Span(file, conflict, conflict), "it has a merge conflict");
        }
        Map<String, Value> top = entries(YamlReader.read(file, diagnostics));
        if (!(top.get("format") instanceof Value.Text format) || top.get("joins") == null) {
            throw damaged(file.start(), "it lacks format or joins");
        }
        if (IntStream.rangeClosed(1, FORMAT).mapToObj(Integer::toString).noneMatch(format.text()::equals)) {
            throw new Mistake(
                    format.span(),
                    "the lock file has format " + format.text() + ", but this version of joingen reads formats up to "
                            + FORMAT,
                    "use the version that wrote it, or a later one");
        }
        Map<String, Map<String, String>> joins = new TreeMap<>();
        entries(top.get("joins")).forEach((join, facts) -> {
            Map<String, String> values = new LinkedHashMap<>();
            entries(facts).forEach((name, value) -> {
                if (!(value instanceof Value.Text text)
                        || Fact.Kind.of(name).isEmpty()
                        || (name.matches("steps|revision") && !text.text().matches("\\d{1,9}"))) {
                    throw damaged(value.span(), "joingen writes no such line");
                }
                values.put(name, text.text());
            });
            joins.put(join, values);
        });
        return new Lock(Integer.parseInt(format.text()), joins);
    }

    private static Map<String, Value> entries(Value value) {
        if (!(value instanceof Value.Entries mapping)) {
            throw damaged(value.span(), "keys with values belong here");
        }
        Map<String, Value> entries = new LinkedHashMap<>();
        mapping.entries().forEach(entry -> entries.put(entry.key().text(), entry.value()));
        return entries;
    }

    private static Mistake damaged(Span span, String how) {
        return new Mistake(
                span,
                "the lock file is damaged: " + how,
                "take it back from version control, as it was when the running jobs were built");
    }

    /** The strategy that a join's step had, counted from 1. */
    public Optional<Strategy> strategy(String join, String step) {
        String name = joins.getOrDefault(join, Map.of()).get(step + " strategy");
        return Stream.of(Strategy.values())
                .filter(strategy -> Notation.of(strategy).equals(name))
                .findFirst();
    }

    /** A line for each fact. */
    public String text() {
        DumperOptions options = new DumperOptions();
        options.setDefaultFlowStyle(DumperOptions.FlowStyle.BLOCK);
        options.setSplitLines(false);
        options.setNonPrintableStyle(DumperOptions.NonPrintableStyle.ESCAPE);
        return HEADER + "format: " + format + "\n" + new Yaml(options).dump(Map.of("joins", joins));
    }
}
