package dev.joingen.check;

import static java.util.Objects.requireNonNull;

import dev.joingen.check.expr.Formulas;
import dev.joingen.check.expr.Scope;
import dev.joingen.check.expr.Session;
import dev.joingen.diagnostic.Diagnostics;
import dev.joingen.diagnostic.Hints;
import dev.joingen.model.Field;
import dev.joingen.relation.Input;
import dev.joingen.spec.Spec;
import dev.joingen.spec.Value;
import java.time.Duration;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A spec's inputs, checked each by itself. */
final class Inputs {
    private final Diagnostics diagnostics;
    private final Session session;
    private final ComputedFields computed;
    private final Map<String, Input> inputs = new LinkedHashMap<>();
    private final Map<String, Scope.Table> tables = new LinkedHashMap<>();
    private final Set<String> unsound = new HashSet<>();

    Inputs(List<Spec.Input> written, Session session, Diagnostics diagnostics) {
        this.session = session;
        this.computed = new ComputedFields(session, diagnostics);
        this.diagnostics = diagnostics;
        written.forEach(input -> tables.put(input.name().text(), table(input)));
        written.forEach(input -> inputs.put(input.name().text(), check(input)));
    }

    ZoneId zone() {
        return session.zone();
    }

    Collection<Input> all() {
        return inputs.values();
    }

    @Nullable
    Input named(String name) {
        return inputs.get(name);
    }

    /** Lets expressions see a view's fields. */
    void addView(Input view) {
        tables.put(view.name(), new Scope.Table(view.name(), view.fields(), false, null, field -> false));
    }

    /** Whether the input had no error, so that what it lacks is really missing. */
    boolean isSound(Input input) {
        return !unsound.contains(input.name());
    }

    Scope.Table table(Input input) {
        return requireNonNull(tables.get(input.name()));
    }

    /** A scope with these inputs, in which all others are hidden for the reason. */
    Scope scope(List<Scope.Table> shown, String reason) {
        List<Scope.Table> all = new ArrayList<>(shown);
        tables.values().stream()
                .filter(table -> shown.stream().noneMatch(one -> one.name().equals(table.name())))
                .forEach(table -> all.add(table.hiddenBecause(reason)));
        return new Scope(all, Scope.Window.NONE, session);
    }

    private Scope.Table table(Spec.Input input) {
        String name = input.name().text();
        List<Field> fields = new ArrayList<>();
        Set<String> broken = new HashSet<>();
        for (Spec.Field field :
                input.fields().stream().filter(one -> one.expr() == null).toList()) {
            if (field.type() == null) {
                broken.add(field.name().text());
            } else {
                fields.add(new Field(
                        name,
                        field.name().text(),
                        field.type(),
                        field.nullable(),
                        field.format(),
                        field.from(),
                        field.metadata() == null
                                ? null
                                : Field.Metadata.valueOf(field.metadata().text().toUpperCase(Locale.ROOT)),
                        field.description(),
                        field.zone()));
            }
        }
        if (fields.isEmpty() && broken.isEmpty() && !input.fields().isEmpty()) {
            diagnostics.error(input.name().span(), name + " needs a field that is not computed");
        }
        for (Spec.Field written :
                input.fields().stream().filter(one -> one.expr() != null).toList()) {
            Field field =
                    computed.add(written, new Scope.Table(name, List.copyOf(fields), false, null, broken::contains));
            if (field == null) {
                broken.add(written.name().text());
            } else {
                fields.add(field);
            }
        }
        List<String> order =
                input.fields().stream().map(field -> field.name().text()).toList();
        fields.sort(Comparator.comparingInt(field -> order.indexOf(field.name())));
        Spec.Time time = input.time();
        if (time != null && time.processing()) {
            fields.add(Field.arrival(name));
        } else if (time != null) {
            fields.stream()
                    .filter(field -> field.name().equals(time.field().text())
                            && field.type().isDateTime())
                    .findFirst()
                    .ifPresent(field -> fields.add(
                            computed.addInstantOf(field, fields, time.field().span())));
        }
        return new Scope.Table(
                name, fields, false, null, field -> input.fields().isEmpty() || broken.contains(field));
    }

    private Input check(Spec.Input input) {
        int errors = diagnostics.errors();
        Scope.Table table = requireNonNull(tables.get(input.name().text()));
        Scope own = scope(List.of(table), "a filter sees only its own input");
        Input checked = new Input(
                table.name(),
                input.name().span(),
                input.description(),
                table.fields(),
                time(input.time(), table),
                primaryKey(input.primaryKey(), table),
                new Formulas(diagnostics).test(input.filter(), own, "filter"),
                input.source(),
                computed.of(table.name()),
                dedupe(input, table),
                input.origin(),
                input.readerSchema(),
                Input.Kind.DECLARED);
        new SourceRules(diagnostics, input, checked).check();
        if (!input.sound() || diagnostics.errors() > errors) {
            unsound.add(table.name());
        }
        return checked;
    }

    private Input.@Nullable Time time(Spec.@Nullable Time time, Scope.Table table) {
        if (time != null && time.processing()) {
            Field arrival = Field.arrival(table.name());
            if (table.fields().stream()
                            .filter(field -> field.name().equals(arrival.name()))
                            .count()
                    > 1) {
                diagnostics.error(
                        time.field().span(),
                        "this time is a field called " + arrival.name() + ", which " + table.name() + " has already",
                        "give yours another name, and from: " + arrival.name());
            }
            return new Input.Time(arrival, Duration.ZERO, null, false, null, null);
        }
        Field field = time == null ? null : field(time.field(), table);
        if (time == null || field == null) {
            return null;
        }
        if (field.type().isDateTime()) {
            field = table.fields().get(table.fields().size() - 1);
        } else if (!field.type().isTimestamp()) {
            diagnostics.error(
                    time.field().span(),
                    "the time must be a timestamp or a datetime, but " + field.name() + " is " + field.type(),
                    field.type().isNumber()
                            ? "declare it as {type: timestamp, format: epoch-millis}, or with its own unit"
                            : null);
        }
        return new Input.Time(
                field, time.delay(), time.idle(), time.advancesWhenIdle(), time.maxDrift(), time.maxAhead());
    }

    private Input.@Nullable Dedupe dedupe(Spec.Input input, Scope.Table table) {
        Spec.Dedupe dedupe = input.dedupe();
        if (dedupe == null) {
            return null;
        }
        if (input.time() == null && input.sound()) {
            diagnostics.error(
                    dedupe.span(),
                    "dedupe goes by time, and " + table.name() + " has none",
                    "add time: {field: ...}, or time: processing");
        } else if (!input.primaryKey().isEmpty()
                || (input.source() != null && input.source().isChangelog())) {
            diagnostics.error(
                    dedupe.span(), "a changing input has no repeats to drop: a later row replaces the earlier one");
        }
        List<Field> by = new ArrayList<>();
        for (Value.Text name : dedupe.by()) {
            Field field = field(name, table);
            if (field != null && (field.type().isFloating() || field.type().isNested())) {
                diagnostics.error(
                        name.span(),
                        "rows cannot be told apart by " + field.type(),
                        "add a computed field with a CAST");
            } else if (field != null) {
                by.add(field);
            }
        }
        return new Input.Dedupe(by, dedupe.within(), dedupe.keepsLast());
    }

    private List<Field> primaryKey(List<Value.Text> names, Scope.Table table) {
        List<Field> key = new ArrayList<>();
        for (Value.Text name : names) {
            Field field = field(name, table);
            if (field != null && (field.type().isFloating() || field.type().isNested())) {
                diagnostics.error(name.span(), "a primary key cannot be " + field.type());
            } else if (field != null && !field.isGiven()) {
                diagnostics.error(
                        name.span(),
                        (field.isArrival() ? "the time of arrival" : "a computed field") + " cannot be a primary key");
            } else if (field != null && key.contains(field)) {
                diagnostics.error(name.span(), "duplicate field '" + name.text() + "' in the primary key");
            } else if (field != null) {
                key.add(field);
            }
        }
        return key;
    }

    private @Nullable Field field(Value.Text name, Scope.Table table) {
        List<String> names = table.fields().stream().map(Field::name).toList();
        int index = names.indexOf(name.text());
        if (index < 0 && !table.broken().test(name.text())) {
            diagnostics.error(
                    name.span(),
                    table.name() + " has no field '" + name.text() + "'",
                    Hints.choose(name.text(), names));
        }
        return index < 0 ? null : table.fields().get(index);
    }
}
