package dev.joingen.check.expr;

import static java.util.stream.Collectors.joining;

import dev.joingen.diagnostic.Mistake;
import dev.joingen.diagnostic.Span;
import dev.joingen.model.Expr;
import dev.joingen.model.Type;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import net.sf.jsqlparser.expression.ArrayExpression;
import net.sf.jsqlparser.expression.BinaryExpression;
import net.sf.jsqlparser.expression.CaseExpression;
import net.sf.jsqlparser.expression.Expression;
import net.sf.jsqlparser.expression.Function;
import net.sf.jsqlparser.expression.NotExpression;
import net.sf.jsqlparser.expression.SignedExpression;
import net.sf.jsqlparser.expression.TrimFunction;
import net.sf.jsqlparser.expression.WhenClause;
import net.sf.jsqlparser.expression.operators.conditional.AndExpression;
import net.sf.jsqlparser.expression.operators.conditional.OrExpression;
import net.sf.jsqlparser.expression.operators.relational.Between;
import net.sf.jsqlparser.expression.operators.relational.ExpressionList;
import net.sf.jsqlparser.expression.operators.relational.InExpression;
import net.sf.jsqlparser.expression.operators.relational.IsBooleanExpression;
import net.sf.jsqlparser.expression.operators.relational.IsDistinctExpression;
import net.sf.jsqlparser.expression.operators.relational.IsNullExpression;
import net.sf.jsqlparser.expression.operators.relational.LikeExpression;
import net.sf.jsqlparser.parser.CCJSqlParser;
import net.sf.jsqlparser.parser.CCJSqlParserConstants;
import net.sf.jsqlparser.parser.CCJSqlParserUtil;
import net.sf.jsqlparser.parser.ParseException;
import net.sf.jsqlparser.parser.Token;
import net.sf.jsqlparser.schema.Column;
import org.jspecify.annotations.Nullable;

/** Has JSqlParser find the structure of a skeleton, and puts the atoms back. */
final class Parser {
    private static final int DEEPEST = 200;

    private final Skeleton skeleton;
    private final Span whole;
    private int depth;

    private Parser(Skeleton skeleton, Span whole) {
        this.skeleton = skeleton;
        this.whole = whole;
    }

    static Syntax parse(Skeleton skeleton, Span whole) {
        Parser parser = new Parser(skeleton, whole);
        try {
            return parser.convert(parser.structure());
        } catch (StackOverflowError e) {
            throw parser.tooDeep();
        }
    }

    private Expression structure() {
        CCJSqlParser parser = CCJSqlParserUtil.newParser(skeleton.text()).withAllowComplexParsing(true);
        try {
            Expression expression = parser.Expression();
            Token next = parser.getNextToken();
            if (next.kind != CCJSqlParserConstants.EOF) {
                throw unexpected(next);
            }
            return expression;
        } catch (ParseException e) {
            throw e.currentToken == null || e.currentToken.next == null ? malformed() : unexpected(e.currentToken.next);
        }
    }

    private Mistake unexpected(Token token) {
        if (token.kind == CCJSqlParserConstants.EOF) {
            return new Mistake(skeleton.origin(skeleton.text().length()), "the expression ends too soon");
        }
        Span span = skeleton.origin(token.beginColumn - 1);
        String hint = null;
        if (token.image.matches("IS|IN|LIKE|BETWEEN|[<>=!]+")) {
            hint = "put the test before it in parentheses";
        } else if (token.image.matches("[A-Z]+")) {
            hint = "if this is a field, put its input before it, or backticks around it";
        } else if (token.image.matches("n\\d+")) {
            hint = "an operator, a comma or AS is missing before it; a name with spaces goes in `backticks`";
        }
        return new Mistake(span, "the expression cannot go on with " + span.text(), hint);
    }

    private Mistake malformed() {
        return new Mistake(whole, "this is not an expression that joingen knows");
    }

    private Mistake tooDeep() {
        return new Mistake(whole, "the expression has a chain of more than " + DEEPEST + " operations");
    }

    private Syntax convert(@Nullable Expression node) {
        if (++depth > DEEPEST) {
            throw tooDeep();
        }
        Syntax syntax = node instanceof BinaryExpression binary ? binary(binary) : other(node);
        depth--;
        return syntax;
    }

    private Syntax binary(BinaryExpression node) {
        if (node instanceof AndExpression || node instanceof OrExpression) {
            Deque<Syntax> operands = new ArrayDeque<>();
            Expression rest = node;
            while (rest instanceof BinaryExpression link && link.getClass() == node.getClass()) {
                operands.addFirst(convert(link.getRightExpression()));
                rest = link.getLeftExpression();
            }
            operands.addFirst(convert(rest));
            return Syntax.Apply.of(node.getStringExpression(), List.copyOf(operands));
        }
        if (node instanceof LikeExpression like) {
            return negated(
                    like.isNot(),
                    like.getEscape() == null
                            ? apply("LIKE", like.getLeftExpression(), like.getRightExpression())
                            : apply("LIKE", like.getLeftExpression(), like.getRightExpression(), like.getEscape()));
        }
        if (node instanceof IsDistinctExpression distinct) {
            return negated(
                    !distinct.isNot(),
                    apply("IS NOT DISTINCT FROM", node.getLeftExpression(), node.getRightExpression()));
        }
        return apply(
                node.getStringExpression().replace("!=", "<>"), node.getLeftExpression(), node.getRightExpression());
    }

    private Syntax other(@Nullable Expression node) {
        if (node instanceof Column column) {
            return column(column);
        } else if (node instanceof ExpressionList<?> brackets && brackets.size() == 1) {
            return convert(brackets.get(0));
        } else if (node instanceof NotExpression not) {
            return apply("NOT", not.getExpression());
        } else if (node instanceof SignedExpression signed) {
            return apply("SIGN" + signed.getSign(), signed.getExpression());
        } else if (node instanceof IsNullExpression test) {
            return negated(test.isNot(), apply("IS NULL", test.getLeftExpression()));
        } else if (node instanceof IsBooleanExpression test) {
            return negated(test.isNot(), apply(test.isTrue() ? "IS TRUE" : "IS FALSE", test.getLeftExpression()));
        } else if (node instanceof Between test) {
            return negated(
                    test.isNot(),
                    apply(
                            "BETWEEN",
                            test.getLeftExpression(),
                            test.getBetweenExpressionStart(),
                            test.getBetweenExpressionEnd()));
        } else if (node instanceof InExpression test && test.getRightExpression() instanceof ExpressionList<?> list) {
            List<Syntax> operands = new ArrayList<>(List.of(convert(test.getLeftExpression())));
            list.forEach(item -> operands.add(convert(item)));
            return negated(test.isNot(), Syntax.Apply.of("IN", operands));
        } else if (node instanceof ArrayExpression access) {
            return apply("[]", access.getObjExpression(), access.getIndexExpression());
        } else if (node instanceof CaseExpression choice) {
            return choice(choice);
        } else if (node instanceof TrimFunction trim) {
            return trim(trim);
        } else if (node instanceof Function call) {
            return call(call);
        }
        throw malformed();
    }

    private Syntax column(Column column) {
        if (!column.getColumnName().matches("n\\d+")) {
            throw new Mistake(
                    whole,
                    column.getColumnName() + " is a word of SQL, and cannot stand here",
                    "if this is a field, put its input before it, or backticks around it");
        }
        Syntax atom = skeleton.atom(column.getColumnName());
        if (column.getArrayConstructor() == null) {
            return atom;
        }
        return Syntax.Apply.of(
                "[]", List.of(atom, convert(column.getArrayConstructor().getExpressions())));
    }

    /** The form with a subject becomes the one with conditions. */
    private Syntax choice(CaseExpression node) {
        Syntax subject = node.getSwitchExpression() == null ? null : convert(node.getSwitchExpression());
        List<Syntax> operands = new ArrayList<>();
        for (WhenClause clause : node.getWhenClauses()) {
            Syntax when = convert(clause.getWhenExpression());
            operands.add(subject == null ? when : Syntax.Apply.of("=", List.of(subject, when)));
            operands.add(convert(clause.getThenExpression()));
        }
        operands.add(
                node.getElseExpression() == null
                        ? new Syntax.Constant(Literals.keyword("NULL"), whole)
                        : convert(node.getElseExpression()));
        return Syntax.Apply.of("CASE", operands);
    }

    private Syntax trim(TrimFunction node) {
        if (node.getFromExpression() != null && !node.isUsingFromKeyword()) {
            throw new Mistake(whole, "TRIM takes no comma", "write TRIM('x' FROM text)");
        }
        boolean alone = node.getFromExpression() == null;
        Syntax text = convert(alone ? node.getExpression() : node.getFromExpression());
        Syntax characters = alone || node.getExpression() == null
                ? new Syntax.Constant(Literals.text("' '"), text.span())
                : convert(node.getExpression());
        String end = node.getTrimSpecification() == null
                ? "BOTH"
                : node.getTrimSpecification().name();
        return Syntax.Apply.of(
                "TRIM",
                List.of(text, characters, new Syntax.Constant(new Expr.Literal(Type.Simple.STRING, end), text.span())));
    }

    private Syntax call(Function node) {
        ExpressionList<?> list = node.getNamedParameters() != null ? node.getNamedParameters() : node.getParameters();
        if (node.isDistinct()
                || node.getChainedParameters() != null
                || node.getExtraKeyword() != null
                || (node.getKeywordArguments() != null
                        && !node.getKeywordArguments().isEmpty())) {
            throw malformed();
        }
        List<Syntax> args =
                list == null ? List.of() : list.stream().map(this::convert).toList();
        if (node.getName().equals("SUBSTRING") && !args.isEmpty()) {
            List<String> words = node.getNamedParameters() == null
                    ? List.of()
                    : node.getNamedParameters().getNames();
            if (!words.isEmpty() && !String.join(" ", words).strip().matches("FROM( FOR)?")) {
                throw new Mistake(whole, "write SUBSTRING(text FROM start FOR length)");
            }
            return Syntax.Apply.of("SUBSTRING", args);
        }
        if (node.getName().matches("n\\d+")
                && node.getNamedParameters() == null
                && skeleton.atom(node.getName()) instanceof Syntax.Path path) {
            String name = path.names().stream().map(Syntax.Name::text).collect(joining("."));
            return new Syntax.Apply(name.toUpperCase(Locale.ROOT) + "()", args, path.span());
        }
        throw malformed();
    }

    private Syntax apply(String operator, Expression... operands) {
        return Syntax.Apply.of(operator, Stream.of(operands).map(this::convert).toList());
    }

    private static Syntax negated(boolean not, Syntax test) {
        return not ? Syntax.Apply.of("NOT", List.of(test)) : test;
    }
}
