package dev.joingen.check;

import dev.joingen.diagnostic.Diagnostics;
import dev.joingen.diagnostic.Span;
import dev.joingen.model.Bound;
import dev.joingen.model.Endpoint;
import dev.joingen.model.Setting;
import dev.joingen.model.Strategy;
import dev.joingen.relation.Input;
import dev.joingen.relation.Join;
import java.util.List;

/** What a lookup asks of its table and its options. */
record LookupRules(Diagnostics diagnostics, Join step, Bound.Lookup lookup, Span span) {
    void check() {
        Input table = step.rightInput();
        Endpoint source = table.source();
        if (!table.isDeclared()) {
            diagnostics.error(
                    span,
                    "a view is a stream, which cannot be asked for a key",
                    "use a temporal or an unbounded join, or look up in an input");
            return;
        }
        if (table.isChanging()) {
            diagnostics.error(
                    table.span(),
                    table.name() + " is a changing input, which a lookup cannot take",
                    "a table needs no primary_key to be looked up");
        }
        if (table.dedupe() != null) {
            diagnostics.error(table.span(), table.name() + " is a table, which has no order to dedupe it in");
        }
        if (source != null && source.kind() == Endpoint.Kind.KAFKA) {
            diagnostics.error(
                    source.span(),
                    "a topic cannot be asked for a key",
                    "give " + table.name() + " a primary_key, and use a temporal join");
            return;
        }
        if (source != null && source.kind() == Endpoint.Kind.FILE && source.isEndless()) {
            diagnostics.error(
                    source.span(), "a lookup's file is not watched", "to read it anew, write lookup: {refresh: 10m}");
        }
        boolean file = source != null && source.kind() == Endpoint.Kind.FILE;
        boolean preload = lookup.options().get("preload") instanceof Setting.Flag flag ? flag.value() : file;
        if (file && !preload) {
            diagnostics.error(span, "a file is always preloaded");
        } else if (preload && lookup.options().keySet().stream().anyMatch(key -> key.matches("cache.*|concurrency"))) {
            diagnostics.error(
                    span, "a preloaded table has no cache and no concurrency", "it takes refresh, retry and timeout");
        } else if (!preload && source != null && lookup.options().containsKey("refresh")) {
            diagnostics.error(span, "refresh is for a preloaded table", "add preload: true, or set cache: {ttl: ...}");
        }
        if (step.strategy() == Strategy.SQL
                && !file
                && (preload || lookup.options().containsKey("concurrency"))) {
            diagnostics.error(
                    span,
                    "the strategy sql asks for one key at a time, so it takes no preload and no concurrency",
                    source != null && source.kind() == Endpoint.Kind.CONNECTOR ? null : "these can run it: native");
        }
        for (Join.Key key :
                preload || (source == null && step.strategy() != Strategy.SQL) ? List.<Join.Key>of() : step.keys()) {
            if (Join.plainField(key.right()).isEmpty()) {
                diagnostics.error(
                        key.right().span(),
                        "a database is asked by its columns, and this key is computed",
                        "compute it on the left, or add preload: true");
            } else if (step.strategy() == Strategy.SQL && !key.type().isSqlKey()) {
                diagnostics.error(
                        key.right().span(),
                        "the strategy sql cannot look up a key of " + key.type(),
                        "these can run it: native");
            }
        }
    }
}
