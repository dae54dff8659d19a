package dev.joingen.sqlimport;

import dev.joingen.diagnostic.Hints;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlCharStringLiteral;
import org.apache.calcite.sql.SqlDataTypeSpec;
import org.apache.calcite.sql.SqlFunction;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlIntervalLiteral;
import org.apache.calcite.sql.SqlIntervalQualifier;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlNumericLiteral;
import org.apache.calcite.sql.SqlWindow;
import org.apache.calcite.sql.fun.SqlBetweenOperator;
import org.apache.calcite.sql.fun.SqlCase;
import org.apache.calcite.sql.parser.SqlParserUtil;
import org.jspecify.annotations.Nullable;

/**
 * Makes terms of the parser's expressions.
 *
 * @param outer for the names that a subquery takes from the query around it, or null
 */
record TermReader(
        Script script, List<Column> columns, @Nullable TermReader outer) {
    private static final Pattern AGGREGATE = Pattern.compile("COUNT|SUM|MIN|MAX|AVG|ARRAY_AGG");

    /** A spec has these too, with another order of values or another type. */
    private static final Pattern UNLIKE_FLINKS =
            Pattern.compile("(FIRST|LAST)_VALUE|LISTAGG|JSON_ARRAYAGG.*|(STDDEV|VAR)_(POP|SAMP)");

    private static final Pattern OF_GROUP_WINDOW = Pattern.compile("(?:TUMBLE|HOP|SESSION)_(START|END|ROWTIME)");

    static String nameOf(SqlCall call) {
        // The parser calls the windows of a GROUP BY $TUMBLE and so on.
        return call.getOperator().getName().toUpperCase(Locale.ROOT).replaceFirst("^\\$", "");
    }

    static boolean hasAggregate(@Nullable SqlNode node) {
        if (node instanceof SqlNodeList list) {
            return list.stream().anyMatch(TermReader::hasAggregate);
        }
        return node instanceof SqlCall call
                && !call.isA(SqlKind.QUERY)
                && call.getKind() != SqlKind.OVER
                && (AGGREGATE.matcher(nameOf(call)).matches()
                        || call.getOperandList().stream().anyMatch(TermReader::hasAggregate));
    }

    List<Term> all(List<? extends SqlNode> nodes) {
        return nodes.stream().map(this::of).toList();
    }

    Term of(SqlNode node) {
        Place place = script.place(node);
        if (node instanceof SqlIdentifier name) {
            return named(name);
        }
        if (node instanceof SqlLiteral literal) {
            return literal(literal, place);
        }
        if (node instanceof SqlDataTypeSpec type) {
            return new Term.Word(SqlTypes.ofCast(type, place));
        }
        if (node instanceof SqlIntervalQualifier unit) {
            return new Term.Word(Objects.requireNonNullElse(
                            unit.timeFrameName, unit.getStartUnit().name())
                    .toUpperCase(Locale.ROOT));
        }
        if (node.isA(SqlKind.QUERY) || !(node instanceof SqlCall call)) {
            throw place.mistake(
                    "a subquery cannot stand here",
                    "it can stand in FROM, or after EXISTS or IN in a test that WHERE joins with AND");
        }
        if (UNLIKE_FLINKS.matcher(nameOf(call)).matches()) {
            throw place.mistake(
                    "a spec's " + nameOf(call) + " can give another result than Flink's",
                    "import the script without it, and add it to the spec yourself");
        }
        return call instanceof SqlCase choice
                ? choice(choice, place)
                : call.getKind() == SqlKind.OVER ? rank(call, place) : call(call, place);
    }

    private Term named(SqlIdentifier name) {
        List<String> path = name.names;
        if (name.isStar()) {
            return new Term.Word("*");
        }
        for (TermReader scope = this; scope != null; scope = scope.outer) {
            List<Column> qualified = scope.columns.stream()
                    .filter(column -> path.size() > 1
                            && column.table().equals(path.get(0))
                            && column.name().equals(path.get(1)))
                    .toList();
            List<Column> found = qualified.isEmpty()
                    ? scope.columns.stream()
                            .filter(column -> column.name().equals(path.get(0)))
                            .toList()
                    : qualified;
            if (found.size() > 1) {
                throw script.place(name)
                        .mistake("more than one table has the column '"
                                + found.get(0).name() + "'");
            }
            if (!found.isEmpty()) {
                Term term = found.get(0).term();
                for (String member : path.subList(qualified.isEmpty() ? 1 : 2, path.size())) {
                    term = member(term, member, script.place(name));
                }
                return term;
            }
        }
        if (name.isSimple() && name.getSimple().equalsIgnoreCase("CURRENT_TIMESTAMP")) {
            return new Term.Call("NOW()", List.of(), script.place(name));
        }
        throw script.place(name)
                .mistake(
                        "there is no column '" + name + "'",
                        Hints.choose(
                                path.get(path.size() - 1),
                                columns.stream().map(Column::name).distinct().toList()));
    }

    static Term member(Term row, String name, Place place) {
        return new Term.Call(".", List.of(row, new Term.Word(TermText.name(name))), place);
    }

    private static Term literal(SqlLiteral literal, Place place) {
        if (literal instanceof SqlIntervalLiteral) {
            SqlIntervalLiteral.IntervalValue value = literal.getValueAs(SqlIntervalLiteral.IntervalValue.class);
            boolean months = value.getIntervalQualifier().isYearMonth();
            try {
                return new Term.Interval(
                        value.getSign()
                                * (months
                                        ? SqlParserUtil.intervalToMonths(value)
                                        : SqlParserUtil.intervalToMillis(value)),
                        months);
            } catch (RuntimeException e) {
                throw place.mistake(
                        "this interval does not fit its unit",
                        "give the unit more digits, as in INTERVAL '100' DAY(3)");
            }
        }
        if (literal instanceof SqlCharStringLiteral) {
            return new Term.Word("'" + literal.getValueAs(String.class).replace("'", "''") + "'");
        }
        return new Term.Word(literal instanceof SqlNumericLiteral ? literal.toValue() : literal.toString());
    }

    private Term choice(SqlCase choice, Place place) {
        List<Term> args = new ArrayList<>();
        for (int i = 0; i < choice.getWhenOperands().size(); i++) {
            args.add(of(choice.getWhenOperands().get(i)));
            args.add(of(choice.getThenOperands().get(i)));
        }
        args.add(choice.getElseOperand() == null ? new Term.Word("NULL") : of(choice.getElseOperand()));
        return new Term.Call("CASE", args, place);
    }

    private Term rank(SqlCall over, Place place) {
        if (!(over.operand(0) instanceof SqlCall function
                && nameOf(function).equals("ROW_NUMBER")
                && over.operand(1) instanceof SqlWindow window)) {
            throw place.mistake("a spec has no equivalent of OVER, except with ROW_NUMBER()");
        }
        return new Term.Rank(all(window.getPartitionList()), order(window.getOrderList()), place);
    }

    List<Term.Order> order(List<SqlNode> items) {
        return items.stream().map(this::ordered).toList();
    }

    private Term.Order ordered(SqlNode item) {
        if (item.getKind() == SqlKind.NULLS_FIRST || item.getKind() == SqlKind.NULLS_LAST) {
            Term.Order order = ordered(((SqlCall) item).operand(0));
            if (order.descending() != (item.getKind() == SqlKind.NULLS_LAST)) {
                throw script.place(item).mistake("in a spec's order, NULL is lower than any value");
            }
            return order;
        }
        boolean descending = item.getKind() == SqlKind.DESCENDING;
        return new Term.Order(of(descending ? ((SqlCall) item).operand(0) : item), descending);
    }

    private Term call(SqlCall call, Place place) {
        String name = nameOf(call);
        Matcher ofWindow = OF_GROUP_WINDOW.matcher(name);
        if (ofWindow.matches()) {
            Term bound = new Term.Bound(null, !ofWindow.group(1).equals("START"));
            return ofWindow.group(1).equals("ROWTIME") ? Term.beforeEnd(bound, place) : bound;
        }
        if (name.equals("PROCTIME")) {
            return new Term.Arrival(
                    columns.stream()
                            .flatMap(column -> column.term().leaves().stream())
                            .findFirst()
                            .orElseThrow(() -> place.mistake("PROCTIME() needs a table")),
                    place);
        }
        if (call.getKind() == SqlKind.DOT) {
            return member(of(call.operand(0)), call.operand(1).toString(), place);
        }
        List<Term> args = all(call.getOperandList().stream()
                .flatMap(operand -> operand instanceof SqlNodeList list ? list.stream() : Stream.ofNullable(operand))
                .toList());
        return switch (call.getKind()) {
            case BETWEEN -> between((SqlBetweenOperator) call.getOperator(), args, place);
            case ITEM -> new Term.Call("[]", args, place);
            case ARRAY_VALUE_CONSTRUCTOR, MAP_VALUE_CONSTRUCTOR, FILTER -> new Term.Call(name, args, place);
            case ROW -> new Term.Call("ROW()", args, place);
            case MINUS_PREFIX, PLUS_PREFIX -> new Term.Call("SIGN" + name, args, place);
            case NOT_EQUALS -> new Term.Call("<>", args, place);
            default ->
                call.getOperator() instanceof SqlFunction
                        ? function(call, args, place)
                        : new Term.Call(name, args, place);
        };
    }

    private static Term between(SqlBetweenOperator operator, List<Term> args, Place place) {
        if (operator.flag == SqlBetweenOperator.Flag.SYMMETRIC) {
            throw place.mistake("a spec has no BETWEEN SYMMETRIC");
        }
        return new Term.Call(operator.isNegated() ? "NOT BETWEEN" : "BETWEEN", args, place);
    }

    private static Term function(SqlCall call, List<Term> args, Place place) {
        boolean distinct = String.valueOf(call.getFunctionQuantifier()).equals("DISTINCT");
        return new Term.Call(
                nameOf(call) + "()", distinct ? List.of(new Term.Call("DISTINCT", args, place)) : args, place);
    }
}
