package dev.joingen.check;

import static java.util.Objects.requireNonNull;

import dev.joingen.check.expr.Scope;
import dev.joingen.diagnostic.Mistake;
import dev.joingen.diagnostic.Span;
import dev.joingen.function.Zoning;
import dev.joingen.model.Coercion;
import dev.joingen.model.Expr;
import dev.joingen.model.Field;
import dev.joingen.model.Formula;
import dev.joingen.model.Names;
import dev.joingen.model.Type;
import dev.joingen.relation.Input;
import dev.joingen.relation.Select;
import dev.joingen.relation.Union;
import dev.joingen.spec.Value;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

/** Checks that the members of a {@code union} have the same fields, and finds the type of each. */
record UnionRules(List<Value.Text> names, List<Rows> members) {
    private static final String OWNER = "union";

    Rows check(Inputs inputs) {
        Map<String, List<Expr>> columns = new LinkedHashMap<>();
        fieldsOf(0).forEach(field -> columns.put(field.name(), new ArrayList<>()));
        for (int member = 0; member < members.size(); member++) {
            requireNames(member, columns.keySet());
            fieldsOf(member)
                    .forEach(field ->
                            requireNonNull(columns.get(field.name())).add(new Expr.Ref(field, field.nullable())));
        }
        List<Field> fields = new ArrayList<>();
        columns.forEach((name, values) -> {
            Type type = commonType(name, values);
            fields.add(new Field(
                    OWNER,
                    name,
                    type,
                    values.stream().anyMatch(value -> Coercion.cast(value, type).nullable()),
                    ""));
        });
        Field time = null;
        if (members.stream().allMatch(member -> member.time() != null)) {
            String name = new Names(columns.keySet().toArray(String[]::new)).distinct("row_time");
            List<Expr> times = members.stream()
                    .map(member -> requireNonNull(member.time()))
                    .toList();
            time = new Field(
                    OWNER,
                    name,
                    commonType(name, times),
                    true,
                    null,
                    null,
                    Field.Metadata.ROW_TIME,
                    "The row's event time.");
            fields.add(time);
            columns.put(name, times);
        }
        Span span = names.get(0).span().through(names.get(names.size() - 1).span());
        List<Select> branches = IntStream.range(0, members.size())
                .mapToObj(member -> new Select(
                        members.get(member).relation(),
                        fields.stream()
                                .map(field -> column(
                                        field,
                                        requireNonNull(columns.get(field.name()))
                                                .get(member),
                                        inputs,
                                        span))
                                .toList(),
                        null))
                .toList();
        Input input =
                Input.ofResult(OWNER, span, "", fields, time, members.stream().anyMatch(Rows::changes));
        Scope.Table table = new Scope.Table("(union)", fields, false, null, field -> false);
        return Rows.of(
                new Union(input, branches),
                inputs.scope(List.of(table), "a union's fields go by their names alone"),
                null);
    }

    private static Select.Column column(Field field, Expr value, Inputs inputs, Span span) {
        Expr cast = value.type().equals(field.type())
                ? value
                : new Zoning(inputs.zone()).applyToTop(Coercion.cast(value, field.type()));
        return new Select.Column(field.name(), new Formula(cast, field.name(), span));
    }

    private List<Field> fieldsOf(int member) {
        return members.get(member).relation().traits().first().fields().stream()
                .filter(field -> !field.isHidden())
                .toList();
    }

    private void requireNames(int member, Set<String> ofFirst) {
        List<String> own = fieldsOf(member).stream().map(Field::name).toList();
        Optional<String> lacking =
                ofFirst.stream().filter(name -> !own.contains(name)).findFirst();
        Optional<String> odd = lacking.or(
                () -> own.stream().filter(name -> !ofFirst.contains(name)).findFirst());
        if (odd.isPresent()) {
            throw new Mistake(
                    names.get(member).span(),
                    "the members of a union have the same fields, but "
                            + names.get(lacking.isPresent() ? member : 0).text() + " lacks '" + odd.get() + "'",
                    "give each a view that selects the same names");
        }
    }

    private Type commonType(String name, List<Expr> values) {
        Type type = values.get(0).type();
        for (int member = 1; member < values.size(); member++) {
            Type own = values.get(member).type();
            Type both = Coercion.widest(type, own);
            if (both == null) {
                throw new Mistake(
                        names.get(member).span(),
                        "'" + name + "' is " + own + " in " + names.get(member).text() + ", and " + type + " before it",
                        "convert one with CAST, in a view");
            }
            type = both;
        }
        return type;
    }
}
