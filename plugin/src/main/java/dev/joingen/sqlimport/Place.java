package dev.joingen.sqlimport;

import dev.joingen.diagnostic.Mistake;
import dev.joingen.diagnostic.SourceFile;
import dev.joingen.diagnostic.Span;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.jspecify.annotations.Nullable;

/** Where in the script something is written. All places are equal, so that two terms are equal wherever they stand. */
record Place(Span span) {
    static Place of(SourceFile script, SqlParserPos position) {
        int start = offset(script, position.getLineNum(), position.getColumnNum());
        return new Place(new Span(
                script,
                start,
                Math.max(start, offset(script, position.getEndLineNum(), position.getEndColumnNum() + 1))));
    }

    private static int offset(SourceFile script, int line, int column) {
        int before = script.text()
                .lines()
                .limit(Math.max(0, line - 1))
                .mapToInt(text -> text.length() + 1)
                .sum();
        return Math.min(script.text().length(), before + Math.max(0, column - 1));
    }

    Mistake mistake(String message) {
        return new Mistake(span, message);
    }

    Mistake mistake(String message, String hint) {
        return new Mistake(span, message, hint);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Place;
    }

    @Override
    public int hashCode() {
        return 0;
    }
}
