package dev.joingen.sqlimport;

import static java.util.Objects.requireNonNull;

import dev.joingen.diagnostic.Hints;
import dev.joingen.model.JoinType;
import dev.joingen.model.Names;
import dev.joingen.model.Type;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeSet;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.calcite.sql.JoinConditionType;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlJoin;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlSnapshot;
import org.apache.calcite.sql.SqlWithItem;
import org.apache.flink.sql.parser.ddl.SqlCreateTable;
import org.apache.flink.sql.parser.ddl.SqlCreateView;
import org.jspecify.annotations.Nullable;

/** Translates a FROM. */
record Sources(Queries queries) {
    private Script script() {
        return queries.script();
    }

    Block of(SqlNode from, @Nullable TermReader outer) {
        if (from instanceof SqlJoin join) {
            return join(join, outer);
        }
        if (from.getKind() == SqlKind.AS) {
            return aliased(of(((SqlCall) from).operand(0), outer), (SqlCall) from);
        }
        if (from instanceof SqlIdentifier name) {
            Block block = named(name);
            // A view keeps its name, unless it only picks a table's rows, or what reads it must see inside.
            boolean isInlined =
                    block.name.isEmpty() || block.rank().isPresent() || (block.isOneLeaf() && block.isPlain());
            return isInlined ? block : block.asView();
        }
        if (from.getKind() == SqlKind.COLLECTION_TABLE) {
            return windowed(((SqlCall) from).operand(0));
        }
        if (from.isA(SqlKind.QUERY)) {
            return queries.of(from, outer);
        }
        throw script().place(from).mistake("a spec has no equivalent of this in a FROM");
    }

    private Block named(SqlIdentifier written) {
        String name = Script.nameOf(written);
        SqlNode definition = queries.named().get(name);
        if (definition == null) {
            throw script().place(written)
                    .mistake(
                            "the script creates no table or view '" + name + "'",
                            Hints.choose(name, new TreeSet<>(queries.named().keySet())));
        }
        if (definition instanceof SqlCreateTable statement) {
            Table table = script().table(statement);
            Leaf leaf = new Leaf(table, script().place(written));
            Block block = new Block(leaf);
            block.columns = table.fields.stream()
                    .map(field -> new Column(
                            name,
                            field.name(),
                            field.isArrival()
                                    ? new Term.Arrival(leaf, field.place())
                                    : new Term.Ref(leaf, field.name())))
                    .toList();
            return block;
        }
        Map<String, SqlNode> others = new HashMap<>(queries.named());
        others.remove(name);
        Block block = new Queries(script(), others)
                .of(
                        definition instanceof SqlCreateView view ? view.getQuery() : ((SqlWithItem) definition).query,
                        null);
        SqlNodeList names =
                definition instanceof SqlCreateView view ? view.getFieldList() : ((SqlWithItem) definition).columnList;
        return renamed(block, name, names == null ? List.of() : names, script().place(written));
    }

    private Block aliased(Block block, SqlCall as) {
        String own = block.name;
        renamed(block, as.operand(1).toString(), as.getOperandList().subList(2, as.operandCount()), script().place(as));
        block.name = own.isEmpty() ? block.name : own;
        return block;
    }

    private static Block renamed(Block block, String name, List<SqlNode> columnNames, Place place) {
        List<Column> columns = block.columns;
        if (!columnNames.isEmpty() && columnNames.size() != columns.size()) {
            throw place.mistake(
                    name + " has " + columns.size() + " columns, and " + columnNames.size() + " names for them");
        }
        block.columns = IntStream.range(0, columns.size())
                .mapToObj(i -> new Column(
                        name,
                        columnNames.isEmpty()
                                ? columns.get(i).name()
                                : columnNames.get(i).toString(),
                        columns.get(i).term()))
                .toList();
        block.name = name;
        if (block.isOneLeaf()) {
            block.first.alias = name;
        }
        return block;
    }

    private Block windowed(SqlCall function) {
        Place place = script().place(function);
        List<SqlNode> args = function.getOperandList().stream()
                .map(arg -> arg.getKind() == SqlKind.ARGUMENT_ASSIGNMENT ? ((SqlCall) arg).<SqlNode>operand(0) : arg)
                .toList();
        if (args.size() < 3
                || !(args.get(1) instanceof SqlCall time
                        && TermReader.nameOf(time).equals("DESCRIPTOR"))
                || !(args.get(0) instanceof SqlCall table)
                || !isInOrder(function)) {
            throw place.mistake(
                    "a spec has no equivalent of this table function",
                    "it has windows, as in TUMBLE(TABLE t, DESCRIPTOR(time), INTERVAL '1' HOUR)");
        }
        boolean partitioned = table.getKind() == SqlKind.SET_SEMANTICS_TABLE;
        SqlNode rows = partitioned ? table.operand(0) : table;
        Block source = of(rows.getKind() == SqlKind.EXPLICIT_TABLE ? ((SqlCall) rows).operand(0) : rows, null);
        Block block = source.group != null || source.top != null ? source.asView() : source;
        TermReader terms = new TermReader(script(), block.columns, null);
        String name = TermReader.nameOf(function);
        List<Term> partition =
                !name.equals("SESSION") ? null : partitioned ? terms.all(table.<SqlNodeList>operand(1)) : List.of();
        block.assign(
                Window.of(name, terms.all(args.subList(2, args.size())), partition, script().zone(), place),
                terms.of(time.operand(0)));
        Term end = new Term.Bound(block.first, true);
        block.columns = Stream.concat(
                        block.columns.stream().filter(column -> !column.name().matches("window_(start|end|time)")),
                        Stream.of(
                                new Column("", "window_start", new Term.Bound(block.first, false)),
                                new Column("", "window_end", end),
                                new Column("", "window_time", Term.beforeEnd(end, place))))
                .toList();
        return block;
    }

    /** Whether any named arguments stand in the order of their places. */
    private static boolean isInOrder(SqlCall function) {
        List<String> order = List.of("DATA", "TIMECOL", "GAP", "SLIDE", "STEP", "SIZE", "OFFSET");
        List<Integer> places = function.getOperandList().stream()
                .filter(arg -> arg.getKind() == SqlKind.ARGUMENT_ASSIGNMENT)
                .map(arg -> order.indexOf(((SqlCall) arg).operand(1).toString().toUpperCase(Locale.ROOT)))
                .toList();
        return places.equals(places.stream().sorted().toList());
    }

    private Block join(SqlJoin join, @Nullable TermReader outer) {
        Place place = script().place(join.getRight());
        JoinType type = switch (join.getJoinType()) {
            case INNER, CROSS, COMMA -> JoinType.INNER;
            case LEFT -> JoinType.LEFT;
            case RIGHT -> JoinType.RIGHT;
            case FULL -> JoinType.FULL;
            default -> throw place.mistake("a spec has no such join");
        };
        SqlCall alias = join.getRight().getKind() == SqlKind.AS ? (SqlCall) join.getRight() : null;
        SqlNode right = alias == null ? join.getRight() : alias.operand(0);
        Block left = forJoin(of(join.getLeft(), outer), type);
        if (right.getKind() == SqlKind.UNNEST) {
            return unnested(left, (SqlCall) right, alias, join, type);
        }
        Step step;
        Block rows;
        if (right instanceof SqlSnapshot snapshot) {
            rows = snapshot.getTableRef() instanceof SqlIdentifier name
                    ? named(name)
                    : of(snapshot.getTableRef(), null);
            step = Steps.asOf(type, rows, new TermReader(script(), left.columns, null).of(snapshot.getPeriod()), place);
        } else if (right.getKind() == SqlKind.LATERAL) {
            Subqueries.Correlated lateral = new Subqueries(queries)
                    .lateral(
                            ((SqlCall) right).operand(0),
                            left,
                            alias == null ? "" : alias.operand(1).toString());
            rows = lateral.rows();
            step = new Step(type, rows.first, place);
            step.tests.addAll(lateral.tests());
        } else {
            rows = asLeaf(of(join.getRight(), outer));
            step = new Step(type, rows.first, place);
            step.window = rows.pending;
        }
        List<Column> rights = (alias == null ? rows : aliased(rows, alias)).columns;
        addTests(join, left, rights, step, outer);
        left.steps.add(step);
        left.name = "";
        return left;
    }

    private void addTests(SqlJoin join, Block left, List<Column> rights, Step step, @Nullable TermReader outer) {
        List<Column> lefts = left.columns;
        left.columns = Stream.concat(lefts.stream(), rights.stream()).toList();
        if (join.isNatural() || join.getConditionType() == JoinConditionType.USING) {
            throw step.place.mistake("USING and NATURAL cannot be imported", "write the keys with ON");
        }
        if (join.getCondition() != null) {
            new TermReader(script(), left.columns, outer)
                    .of(join.getCondition())
                    .conjuncts()
                    .forEach(step.tests::add);
        }
    }

    /** The block, or a view of it, to which a step of this type can be added. */
    static Block forJoin(Block left, JoinType type) {
        if (left.isOneLeaf() && left.isPlain()) {
            return asLeaf(left);
        }
        return left.endsWithJoin() && (left.isPlain() || !type.padsLeft()) ? left : left.asView();
    }

    /** A block of the same rows that is no more than a leaf. */
    static Block asLeaf(Block block) {
        if (!block.isOneLeaf()
                || !block.isPlain()
                || block.where.stream().anyMatch(test -> test.parts().anyMatch(part -> part instanceof Term.Bound))) {
            return block.asView();
        }
        block.first.filter.addAll(block.where);
        block.where.clear();
        return block;
    }

    private Block unnested(Block block, SqlCall unnest, @Nullable SqlCall alias, SqlJoin join, JoinType type) {
        Place place = script().place(unnest);
        if (alias == null
                || unnest.operandCount() != 1
                || type.padsLeft()
                || unnest.toString().contains("ORDINALITY")
                || (join.getCondition() != null
                        && !join.getCondition().toString().equals("TRUE"))) {
            throw place.mistake(
                    "a spec has no equivalent of this UNNEST",
                    "write CROSS JOIN UNNEST(array) AS t (element), or LEFT JOIN ... ON TRUE");
        }
        new Steps(block, script()).complete();
        Term array = new TermReader(script(), block.columns, null).of(unnest.operand(0));
        String table = alias.operand(1).toString();
        List<String> names =
                alias.getOperandList().stream().skip(2).map(SqlNode::toString).toList();
        List<String> members = membersOf(array);
        if (names.size() != Math.max(1, members.size()) && !(names.isEmpty() && !members.isEmpty())) {
            throw place.mistake(
                    "each element has " + Math.max(1, members.size()) + " columns, which need as many names");
        }
        Names taken =
                new Names(block.leaves().stream().flatMap(Sources::fieldsOf).toArray(String[]::new));
        Term.Element element = new Term.Element(taken.distinct(members.isEmpty() ? names.get(0) : table));
        block.unnest = new Block.Unnest(array, element.name(), type == JoinType.LEFT);
        Stream<Column> added = members.isEmpty()
                ? Stream.of(new Column(table, names.get(0), element))
                : IntStream.range(0, members.size())
                        .mapToObj(i -> new Column(
                                table,
                                (names.isEmpty() ? members : names).get(i),
                                TermReader.member(element, members.get(i), place)));
        block.columns = Stream.concat(block.columns.stream(), added).toList();
        return block;
    }

    private static Stream<String> fieldsOf(Leaf leaf) {
        return leaf.view != null
                ? leaf.view.columns.stream().map(Column::name)
                : requireNonNull(leaf.table).fields.stream().map(Table.Field::name);
    }

    /** Those of the rows in an array, which Flink makes columns of. */
    private static List<String> membersOf(Term array) {
        if (!(array instanceof Term.Ref ref)) {
            return List.of();
        }
        Block view = ref.leaf().view;
        if (view != null) {
            return view.columns.stream()
                    .filter(column -> column.name().equals(ref.field()))
                    .flatMap(column -> membersOf(column.term()).stream())
                    .toList();
        }
        Type type = requireNonNull(ref.leaf().table)
                .field(ref.field())
                .orElseThrow()
                .type();
        return type instanceof Type.ArrayOf list && list.element() instanceof Type.RowOf row
                ? row.members().stream().map(Type.Member::name).toList()
                : List.of();
    }
}
