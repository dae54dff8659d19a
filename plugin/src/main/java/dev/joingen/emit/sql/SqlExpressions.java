package dev.joingen.emit.sql;

import dev.joingen.model.Coercion;
import dev.joingen.model.Expr;
import dev.joingen.model.Field;
import dev.joingen.model.Op;
import dev.joingen.model.Type;
import dev.joingen.model.Type.Simple;
import java.math.BigDecimal;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;

/** Writes a condition as SQL, where Flink is certain to give it the value that the generated Java would. */
record SqlExpressions(Function<Field, String> columns) {
    /** The planner recurses into a chain of ORs, and a few hundred overflow its stack. */
    private static final int LONGEST_CHAIN = 50;

    static String type(Type type) {
        return switch (type.toString()) {
            case "short" -> "SMALLINT";
            case "long" -> "BIGINT";
            case "timestamp" -> "TIMESTAMP_LTZ(3)";
            default -> type.toString().toUpperCase(Locale.ROOT);
        };
    }

    /** The planner moves, folds and rewrites expressions, which is safe only for those that cannot fail or round. */
    static boolean isPortable(Expr condition) {
        return condition.fields().findAny().isPresent() && condition.parts().allMatch(SqlExpressions::isPortablePart);
    }

    private static boolean isPortablePart(Expr part) {
        if (part.type().isFloating() || !part.type().isSqlColumn()) {
            return false;
        }
        return part.match(
                ref -> true,
                bound -> true,
                literal -> literal.value() instanceof BigDecimal
                        || (literal.value() instanceof String text && text.matches("[\\w.:/@-]+( [\\w.:/@-]+)*")),
                SqlExpressions::isPortableCall,
                invocation -> false);
    }

    private static boolean isPortableCall(Expr.Call call) {
        boolean constant = call.fields().findAny().isEmpty();
        return !constant
                && switch (call.op()) {
                    case AND, OR, NOT, IS_NULL, IS_TRUE, IS_FALSE, EQUAL, NOT_EQUAL -> true;
                    case LESS, AT_MOST, GREATER, AT_LEAST -> call.arg(0).type() != Simple.STRING;
                    case ADD, SUBTRACT, MULTIPLY -> call.type() == Simple.INT || call.type() == Simple.LONG;
                    case CAST ->
                        call.type().isExact()
                                && call.arg(0).type().isExact()
                                && Coercion.holds(call.type(), call.arg(0).type());
                    default -> false;
                };
    }

    /** In parentheses unless it is a single term. */
    String term(Expr expr) {
        if (expr instanceof Expr.Ref ref) {
            return columns.apply(ref.field());
        }
        if (expr instanceof Expr.Literal literal) {
            if (literal.type() == Simple.STRING) {
                return "'" + literal.value() + "'";
            }
            String number = literal.exact().toPlainString();
            return literal.type() == Simple.LONG ? "CAST(" + number + " AS BIGINT)" : number;
        }
        Expr.Call call = (Expr.Call) expr;
        List<String> terms = call.args().stream().map(this::term).toList();
        return switch (call.op()) {
            case CAST -> "CAST(" + terms.get(0) + " AS " + type(call.type()) + ")";
            case NOT -> "(NOT " + terms.get(0) + ")";
            case IS_NULL, IS_TRUE, IS_FALSE ->
                "(" + terms.get(0) + " " + call.op().name().replace('_', ' ') + ")";
            case AND, OR -> chain(call.op(), terms);
            default -> "(" + String.join(" " + call.op().symbol() + " ", terms) + ")";
        };
    }

    private static String chain(Op op, List<String> terms) {
        int half = terms.size() / 2;
        List<String> operands = terms.size() <= LONGEST_CHAIN
                ? terms
                : List.of(chain(op, terms.subList(0, half)), chain(op, terms.subList(half, terms.size())));
        return "(" + String.join(" " + op + " ", operands) + ")";
    }
}
