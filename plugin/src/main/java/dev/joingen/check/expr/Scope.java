package dev.joingen.check.expr;

import static java.util.stream.Collectors.joining;

import dev.joingen.diagnostic.Hints;
import dev.joingen.diagnostic.Mistake;
import dev.joingen.diagnostic.Span;
import dev.joingen.model.Expr;
import dev.joingen.model.Field;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The names that an expression can use. The functions are the spec's own, by their names in capitals. */
public record Scope(List<Table> tables, Window window, Session session) {
    /** Whether there are {@code window_start} and {@code window_end}. */
    public enum Window {
        NONE,
        PRESENT,
        /** An outer join can leave them NULL. */
        OPTIONAL
    }

    public Scope withWindow(Window other) {
        return new Scope(tables, other, session);
    }

    public Scope with(Table table) {
        return new Scope(Stream.concat(tables.stream(), Stream.of(table)).toList(), window, session);
    }

    public Expr.WindowBound bound(boolean end) {
        return new Expr.WindowBound(end, window == Window.OPTIONAL);
    }

    /**
     * One of the spec's inputs.
     *
     * @param optional whether an outer join can leave it out of a row
     * @param hidden why its fields cannot be used here, or null if they can
     * @param broken the fields whose declaration had an error
     */
    public record Table(
            String name,
            List<Field> fields,
            boolean optional,
            @Nullable String hidden,
            Predicate<String> broken) {
        public Table asOptional() {
            return new Table(name, fields, true, hidden, broken);
        }

        public Table hiddenBecause(@Nullable String why) {
            return new Table(name, fields, optional, why, broken);
        }

        public Expr.Ref ref(Field field) {
            return new Expr.Ref(field, optional || field.nullable());
        }

        Optional<Field> field(String name) {
            return fields.stream().filter(field -> field.name().equals(name)).findFirst();
        }
    }

    /** Thrown for a name whose declaration has been reported already. */
    static final class AlreadyReported extends RuntimeException {
        private static final long serialVersionUID = 1L;
    }

    /** A reference, and how many names of the path it took. */
    record Found(Expr expr, int names) {}

    public List<Table> visible() {
        return tables.stream().filter(table -> table.hidden() == null).toList();
    }

    /** The input of this name, whose fields must be usable here. */
    public Table table(String name, Span span) {
        Table table = named(name)
                .orElseThrow(() -> new Mistake(
                        span,
                        "there is no input '" + name + "'",
                        Hints.choose(name, tables.stream().map(Table::name).toList())));
        if (table.hidden() != null) {
            throw new Mistake(span, name + " cannot be used here: " + table.hidden());
        }
        return table;
    }

    public boolean hasField(String name) {
        return visible().stream().anyMatch(table -> table.field(name).isPresent());
    }

    Found resolve(List<Syntax.Name> path) {
        Syntax.Name first = path.get(0);
        if (path.size() > 1) {
            Syntax.Name second = path.get(1);
            boolean qualified = named(first.text())
                    .flatMap(table -> table.field(second.text()))
                    .isPresent();
            if (qualified || (!hasField(first.text()) && (named(first.text()).isPresent() || !isBroken(first)))) {
                return new Found(field(table(first.text(), first.span()), second), 2);
            }
        }
        return new Found(unqualified(first), 1);
    }

    private static Expr field(Table table, Syntax.Name name) {
        if (table.broken().test(name.text())) {
            throw new AlreadyReported();
        }
        return table.ref(table.field(name.text())
                .orElseThrow(() -> new Mistake(
                        name.span(),
                        table.name() + " has no field '" + name.text() + "'",
                        Hints.choose(
                                name.text(),
                                table.fields().stream().map(Field::name).toList()))));
    }

    private Expr unqualified(Syntax.Name name) {
        String text = name.text();
        boolean bound = text.equals("window_start") || text.equals("window_end");
        if (bound && window != Window.NONE) {
            return bound(text.equals("window_end"));
        }
        List<Table> owners = visible().stream()
                .filter(table -> table.field(text).isPresent())
                .toList();
        if (owners.size() > 1) {
            throw new Mistake(
                    name.span(),
                    "more than one input has the field '" + text + "'",
                    owners.stream().map(table -> table.name() + "." + text).collect(joining(" or ", "write ", "")));
        }
        if (owners.size() == 1) {
            return field(owners.get(0), name);
        }
        if (isBroken(name)) {
            throw new AlreadyReported();
        }
        if (bound) {
            throw new Mistake(
                    name.span(), text + " is known only after a window join, or where group or top has a window");
        }
        for (Table table : tables) {
            if (table.field(text).isPresent()) {
                throw new Mistake(
                        name.span(),
                        "'" + text + "' is a field of " + table.name() + ", which cannot be used here: "
                                + table.hidden());
            }
        }
        List<String> known = visible().stream()
                .flatMap(table -> table.fields().stream())
                .map(Field::name)
                .distinct()
                .toList();
        throw new Mistake(
                name.span(),
                (visible().size() == 1 ? visible().get(0).name() + " has no" : "no input has the") + " field '" + text
                        + "'",
                Hints.choose(text, known));
    }

    private boolean isBroken(Syntax.Name name) {
        return visible().stream().anyMatch(table -> table.broken().test(name.text()));
    }

    private Optional<Table> named(String name) {
        return tables.stream().filter(table -> table.name().equals(name)).findFirst();
    }
}
