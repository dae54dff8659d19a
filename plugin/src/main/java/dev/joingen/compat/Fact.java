package dev.joingen.compat;

import dev.joingen.diagnostic.Span;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Something about a spec that its saved state depends on. The lock file has its name and its value.
 *
 * @param span where the spec says it
 */
record Fact(String name, String value, Span span) {
    private static final String STEP = "step \\d+( of .+)?";

    /** The kinds of facts, by the part of the name that tells them, each with what a change to it would do. */
    enum Kind {
        STEPS("steps", true, "the operators have other names, so the savepoint does not load"),
        INPUTS(
                STEP + " inputs",
                true,
                "the state is filed under the inputs' names and sides, so the savepoint does not load"),
        STRATEGY(STEP + " strategy", true, "each strategy has state of its own, so the savepoint does not load"),
        BOUND(STEP + " bound", true, "saved rows are filed by the old bound, so they would pair wrongly or get lost"),
        TYPE(STEP + " type", true, "the state lacks what the new type must know of the saved rows"),
        KEYS(STEP + " keys", true, "saved rows are filed by the old keys, so they would meet the wrong partners"),
        EXPIRY(
                STEP + " expiry|expiry of .*",
                false,
                "state that expires has another format, so the savepoint does not load"),
        CONDITION(STEP + " condition", false, "rows that came out under the old condition would not be taken back"),
        QUERY(STEP + " query", false, "a savepoint of Flink SQL fits only the same query"),
        FLINK(STEP + " flink", false, "a savepoint of Flink SQL fits only the same version of Flink"),
        KEEPS("(" + STEP + "|dedupe|changes) keeps .*", false, "the saved rows cannot be read that way"),
        DEDUPE("dedupe of .*", false, "rows that wait there are filed by the old fields and time"),
        GATE("gate of .*", false, "the savepoint has the watermark of an operator that would be gone"),
        GROUPS("(group|over|top) of .*", false, "saved groups are filed by the old keys and windows"),
        AGGREGATES("aggregates of .*", false, "saved groups have accumulated something else"),
        RANKED_ROWS("ranked rows of .*", false, "the saved rows were chosen and stored by the old columns"),
        FRAMED_ROWS("framed rows of .*", false, "the rows in its frames were saved with the old values"),
        UNNEST("(unnest|union) of .*", false, "rows that came out before would not be taken back"),
        VIEW("view .*", false, "rows that came out of it before would not be taken back"),
        OUTPUT("output .*", false, "the savepoint may have state of its sink"),
        FORMULA("formula of .*", false, "saved rows are filed by what the old formula gave"),
        TIME("time of .*", false, "saved rows have the old time, so they would pair wrongly"),
        PRIMARY_KEY(
                "primary key of .*",
                false,
                "saved rows are known by the old key, so they would not be replaced or deleted"),
        ROWS("rows of .*", false, "without a primary key, a deletion would no longer find its saved row"),
        FILTER(
                "filter of .*",
                false,
                "rows that the job has read are not filtered again, so the result would be a mix of both filters"),
        SOURCE("source of .*", false, "the savepoint has positions in the old source"),
        TABLE("table of .*", false, "the savepoint has positions in the old table"),
        TABLE_COLUMNS("columns of .*", false, "Flink SQL has saved the table's rows with the old columns"),
        OPEN_FILES(
                "part files of .*",
                false,
                "the rows in its open files would never be committed. First deploy it without roll, and stop that job"),
        COLUMN("column .*", false, "rows that came out before would be taken back with other values"),
        WHERE("where.*", false, "rows that came out before would not be taken back"),
        CONNECTOR("connector of .*", false, "the savepoint may have state of the old connector"),
        REVISION("revision", false, "the savepoint is of a later revision, so it does not load"),
        SUPPORT_PACKAGE(
                "support package", false, "the savepoint names classes in the old package, so it does not load"),
        MAX_PARALLELISM("max_parallelism", false, "keys are grouped by it, so the savepoint does not load");

        private final Pattern name;

        /** Whether so much else changes with it that only this is worth telling. */
        final boolean basic;

        final String harm;

        Kind(String name, boolean basic, String harm) {
            this.name = Pattern.compile(name);
            this.basic = basic;
            this.harm = harm;
        }

        /** Whether such a fact is enough to tell that its node is new. */
        boolean isHeadline() {
            return this == INPUTS || this == GROUPS || this == OUTPUT || this == SOURCE || this == VIEW;
        }

        /** The first format of the lock file that has such facts. */
        int firstFormat() {
            return this == FILTER || this == TABLE || this == TABLE_COLUMNS ? 3 : 1;
        }

        static Optional<Kind> of(String factName) {
            return Stream.of(values())
                    .filter(kind -> kind.name.matcher(factName).matches())
                    .findFirst();
        }
    }
}
