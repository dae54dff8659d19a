package dev.joingen.draft;

import com.fasterxml.jackson.core.io.JsonStringEncoder;
import dev.joingen.model.Names;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;

/** A first spec for two files. What it guesses is marked in comments. */
public final class Draft {
    private final Side left;
    private final Side right;
    private final KeyGuess key;

    /** The message of its exception names the file and the cause. */
    public Draft(Path leftFile, Path rightFile) throws IOException {
        Names inputs = new Names();
        left = Side.of(leftFile, inputs);
        right = Side.of(rightFile, inputs);
        key = KeyGuess.best(left, right);
    }

    /** If not, the spec has two columns in its place, for the user to replace. */
    public boolean hasFoundKey() {
        return key.likely();
    }

    public String fileName() {
        return (left.name() + "-" + right.name()).replace('_', '-') + ".yaml";
    }

    /** Its paths are relative to the project's folder. */
    public String text(Path project) {

        boolean timed = left.time().isPresent() && right.time().isPresent();
        return "inputs:\n" + input(left, timed, project) + input(right, timed, project)
                + """
                join:
                  type: left  # guess: every row of %s is kept
                  left: %1$s
                  right: %s
                  keys: %s  # guess: %s
                  %s
                """.formatted(
                        left.name(),
                        right.name(),
                        keys(),
                        !key.likely()
                                ? "found no key, so replace these two columns"
                                : "they share " + key.shared() + " of the sample's values",
                        timed
                                ? BoundGuess.of(left, right, key)
                                : "lookup: {}  # guess: without a time on both sides, " + right.name() + " is a table");
    }

    private String keys() {
        boolean alike =
                left.field(key.left()).type().equals(right.field(key.right()).type())
                        && left.field(key.left()).canBeKey();
        return (alike ? "{%s: %s}" : "{'CAST(`%s` AS STRING)': 'CAST(`%s` AS STRING)'}")
                .formatted(key.left(), key.right());
    }

    private static String input(Side side, boolean timed, Path project) {
        StringBuilder text =
                new StringBuilder("  " + side.name() + ":\n    fields:  # guess: the types, from the values\n");
        side.fields().forEach((name, guess) -> {
            String more = (guess.format().isEmpty() ? "" : ", format: " + quoted(guess.format()))
                    + (name.equals(guess.column()) ? "" : ", from: " + quoted(guess.column()));
            text.append("      ")
                    .append(name)
                    .append(": ")
                    .append(more.isEmpty() ? guess.type() : "{type: " + guess.type() + more + "}")
                    .append(guess.doubt().isEmpty() ? "" : "  # guess: " + guess.doubt())
                    .append('\n');
        });
        if (timed) {
            text.append("    time: {field: ").append(side.time().orElseThrow()).append(", delay: 5s}  # guess\n");
        }
        Path file = side.sample().file().toAbsolutePath().normalize();
        String path = (Objects.equals(file.getRoot(), project.getRoot()) ? project.relativize(file) : file)
                .toString()
                .replace(File.separatorChar, '/');
        boolean namedCsv = path.matches("(?is).*\\.[ct]sv(\\.gz)?");
        List<String> nulls = side.fields().values().stream()
                .flatMap(guess -> guess.nulls().stream())
                .distinct()
                .sorted()
                .map(Draft::quoted)
                .toList();
        return text + "    source: {file: " + quoted(path.replace("${", "$${"))
                + (namedCsv == side.sample().csv() ? "" : namedCsv ? ", format: json" : ", format: csv")
                + (nulls.isEmpty() ? "}\n" : ", nulls: " + nulls + "}  # guess: these words mean NULL\n");
    }

    private static String quoted(String text) {
        return text.matches("[A-Za-z.][\\w./-]*")
                ? text
                : '"' + new String(JsonStringEncoder.getInstance().quoteAsString(text)) + '"';
    }
}
