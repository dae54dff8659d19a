package dev.joingen.check;

import dev.joingen.check.expr.Formulas;
import dev.joingen.check.expr.Scope;
import dev.joingen.diagnostic.Diagnostics;
import dev.joingen.diagnostic.Mistake;
import dev.joingen.diagnostic.Span;
import dev.joingen.model.Expr;
import dev.joingen.model.Field;
import dev.joingen.model.Formula;
import dev.joingen.model.Type;
import dev.joingen.relation.Select;
import dev.joingen.spec.Value;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Turns the items of a {@code select} into named columns. */
record SelectItems(Scope scope, Formulas formulas, Diagnostics diagnostics) {
    private static final Pattern STAR = Pattern.compile("\\s*(?:(?:`(.+)`|([^\\s`]+))\\s*\\.\\s*)?\\*\\s*");

    /** A column whose name may yet get its input's before it. */
    private record Candidate(
            String name, Formula formula, @Nullable String input) {}

    /** No items stand for {@code *}, which an error then places at the span. */
    List<Select.Column> check(List<Value.Text> select, Span span) {
        List<Candidate> candidates = new ArrayList<>();
        for (Value.Text item : select.isEmpty() ? List.of(new Value.Text("*", span)) : select) {
            candidates.addAll(Objects.requireNonNullElse(diagnostics.attempt(() -> candidates(item)), List.of()));
        }
        return named(candidates);
    }

    private List<Candidate> candidates(Value.Text item) {
        Matcher star = STAR.matcher(item.text());
        if (star.matches()) {
            return all(star.group(1) != null ? star.group(1) : star.group(2), item.span());
        }
        Formulas.Item read = formulas.item(item, scope);
        if (read == null) {
            return List.of();
        }
        if (read.name() == null) {
            throw new Mistake(item.span(), "this column needs a name", "add AS and a name");
        }
        if (read.formula().type() == Type.Simple.NULL) {
            throw new Mistake(
                    item.span(), "NULL alone has no type", "write CAST(NULL AS STRING), or with another type");
        }
        return List.of(new Candidate(read.name(), read.formula(), null));
    }

    private List<Candidate> all(@Nullable String input, Span span) {
        List<Candidate> all = new ArrayList<>();
        for (Scope.Table table : input == null ? scope.visible() : List.of(scope.table(input, span))) {
            for (Field field :
                    table.fields().stream().filter(one -> !one.isHidden()).toList()) {
                Formula formula = new Formula(table.ref(field), table.name() + "." + field.name(), span);
                all.add(new Candidate(field.name(), formula, table.name()));
            }
        }
        if (input == null && scope.window() != Scope.Window.NONE) {
            for (Expr.WindowBound bound : List.of(scope.bound(false), scope.bound(true))) {
                all.add(new Candidate(bound.name(), new Formula(bound, bound.name(), span), null));
            }
        }
        return all;
    }

    /** Where a name that came from a star clashes, it gets its input's before it. */
    private List<Select.Column> named(List<Candidate> candidates) {
        Map<String, Long> counts =
                candidates.stream().collect(Collectors.groupingBy(Candidate::name, Collectors.counting()));
        Set<String> taken = new HashSet<>();
        List<Select.Column> columns = new ArrayList<>();
        for (Candidate candidate : candidates) {
            String name = candidate.name();
            if (candidate.input() != null && counts.getOrDefault(name, 0L) > 1) {
                do {
                    name = candidate.input() + "_" + name;
                } while (counts.containsKey(name) || taken.contains(name));
            }
            if (!taken.add(name)) {
                diagnostics.error(
                        candidate.formula().span(), "duplicate column '" + name + "'", "give it another name with AS");
            }
            columns.add(new Select.Column(name, candidate.formula()));
        }
        return columns;
    }
}
