package dev.joingen.it.expression;

import static org.assertj.core.api.Assertions.assertThat;

import dev.joingen.check.Checker;
import dev.joingen.diagnostic.Diagnostics;
import dev.joingen.diagnostic.SourceFile;
import dev.joingen.it.fixture.Build;
import dev.joingen.it.fixture.Jobs;
import dev.joingen.relation.CheckedSpec;
import dev.joingen.spec.Workspace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Assertions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Random expressions and damaged specs give either diagnostics or code that compiles and runs, never an exception. */
class FuzzTest {
    private static final List<String> LEAVES = List.of(
            "id",
            "h",
            "i",
            "n",
            "f",
            "x",
            "d",
            "e",
            "s",
            "b",
            "c",
            "day1",
            "t",
            "y",
            "tags",
            "counts",
            "place",
            "place.zip",
            "other_id",
            "other.at",
            "0",
            "1",
            "-1",
            "2.50",
            "3000000000",
            "1e2",
            "'a'",
            "''",
            "TRUE",
            "NULL",
            "DATE '2026-01-01'",
            "CAST(NULL AS INT)");
    private static final List<String> FORMS = List.of(
            "(# + #)",
            "(# - #)",
            "(# * #)",
            "(# / #)",
            "MOD(#, #)",
            "(-#)",
            "ABS(#)",
            "ROUND(#, 1)",
            "ROUND(#, #)",
            "(# = #)",
            "(# <> #)",
            "(# < #)",
            "(# AND #)",
            "(# OR #)",
            "(NOT #)",
            "(# IS NULL)",
            "(# IS NOT TRUE)",
            "(# IS DISTINCT FROM #)",
            "(# IN (#, #))",
            "(# BETWEEN # AND #)",
            "(# LIKE #)",
            "(# || #)",
            "UPPER(#)",
            "TRIM(#)",
            "SUBSTRING(#, #, #)",
            "CHAR_LENGTH(#)",
            "CASE WHEN # THEN # END",
            "CASE WHEN # THEN # ELSE # END",
            "CASE # WHEN # THEN # ELSE # END",
            "COALESCE(#, #)",
            "NULLIF(#, #)",
            "CAST(# AS SMALLINT)",
            "CAST(# AS INT)",
            "CAST(# AS LONG)",
            "CAST(# AS FLOAT)",
            "CAST(# AS DOUBLE)",
            "CAST(# AS DECIMAL(5,1))",
            "CAST(# AS STRING)",
            "CAST(# AS BOOLEAN)",
            "CAST(# AS DATE)",
            "(# + INTERVAL '1' DAY)",
            "TIMESTAMPDIFF(DAY, #, #)",
            "tags[#]",
            "counts[#]");

    private static String expression(Random random, List<String> sound) {
        return Pattern.compile("#")
                .matcher(FORMS.get(random.nextInt(FORMS.size())))
                .replaceAll(hole -> {
                    List<String> from = sound.isEmpty() || random.nextBoolean() ? LEAVES : sound;
                    return from.get(random.nextInt(from.size()));
                });
    }

    private static String spec(List<String> select) {
        return ExpressionTest.spec(select, "native").replace("join: {", "join: {type: full, ");
    }

    @Test
    void expressionsThatAreAcceptedCompileAndRun(@TempDir Path dir) throws Exception {
        Random random = new Random(Integer.getInteger("joingen.firstSeed", 0));
        List<String> sound = new ArrayList<>();
        List<String> safe = new ArrayList<>();
        while (sound.size() < 600) {
            String expression = expression(random, sound);
            CheckedSpec join = new Checker(
                            Workspace.EMPTY, new Diagnostics(), "p", (qualified, number) -> Optional.empty())
                    .check(new SourceFile("fuzz.yaml", spec(List.of(expression))));
            if (join != null && expression.length() < 300) {
                sound.add(expression);
                if (!join.outputs().get(0).columns().get(1).formula().expr().canThrow()) {
                    safe.add(expression);
                }
            }
        }
        sound.removeAll(safe);
        Map<String, String> specs = new TreeMap<>();
        Map.of("FuzzSafe", safe, "FuzzThrowing", sound).forEach((name, all) -> {
            for (int first = 0; first < all.size(); first += 100) {
                specs.put(name + first, spec(all.subList(first, Math.min(all.size(), first + 100))));
            }
        });
        Build.compile(specs);
        for (String name : specs.keySet().stream()
                .filter(one -> one.startsWith("FuzzSafe"))
                .toList()) {
            Jobs.run(name, dir.resolve(name));
            assertThat(Jobs.lines(dir.resolve(name).resolve("rows"))).hasSize(6);
        }
    }

    @Test
    void aDamagedSpecGivesDiagnosticsOrCode() throws IOException {
        Random random = new Random(Integer.getInteger("joingen.firstSeed", 0));
        List<String> specs = new ArrayList<>();
        for (Path folder : Jobs.parts(Path.of("golden"))) {
            specs.add(Files.readString(folder.resolve(folder.getFileName() + ".yaml")));
        }
        Map<String, String> sound = new HashMap<>();
        for (int i = 0; i < 3_000; i++) {
            String name = "Damaged" + i;
            String spec = damaged(specs.get(i % specs.size()), random);
            Diagnostics diagnostics = new Diagnostics();
            Assertions.assertDoesNotThrow(
                    () -> {
                        CheckedSpec join = new Checker(
                                        Workspace.EMPTY,
                                        diagnostics,
                                        Build.PACKAGE,
                                        (qualified, number) -> Optional.empty())
                                .check(new SourceFile(name + ".yaml", spec));
                        diagnostics
                                .all()
                                .forEach(diagnostic ->
                                        assertThat(diagnostic.render()).startsWith(name));
                        assertThat(join == null).isEqualTo(diagnostics.errors() > 0);
                        if (join != null && sound.size() < 40) {
                            sound.put(name, spec);
                        }
                    },
                    spec);
        }
        assertThat(Build.compile(sound).plans()).hasSize(40);
    }

    /** Puts another of the spec's tokens, or nothing, in the place of one or two. */
    private static String damaged(String spec, Random random) {
        List<String> tokens = new ArrayList<>(List.of(spec.split("\\b|(?=[^\\w ])", -1)));
        for (int changes = 1 + random.nextInt(2); changes > 0; changes--) {
            tokens.set(
                    random.nextInt(tokens.size()),
                    random.nextInt(4) == 0 ? "" : tokens.get(random.nextInt(tokens.size())));
        }
        return String.join("", tokens);
    }
}
