package dev.joingen.check.expr;

import dev.joingen.diagnostic.Mistake;
import dev.joingen.diagnostic.Span;
import dev.joingen.function.Arguments;
import dev.joingen.function.Zoning;
import dev.joingen.model.Coercion;
import dev.joingen.model.Expr;
import dev.joingen.model.Field;
import dev.joingen.model.Formula;
import dev.joingen.model.Op;
import dev.joingen.model.Type;
import dev.joingen.relation.Over;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Types the calls of {@code LAG} and {@code ROW_NUMBER} in one block, and collects the earlier values that they need. */
public final class FrameCalls {
    static final List<String> NAMES = List.of("LAG", "ROW_NUMBER");
    private static final Field ROW_NUMBER = Field.derived(AggregateCalls.OWNER, "row_number", Type.Simple.LONG, false);

    private final Scope scope;
    private final Function<Formula, Field> store;
    private final List<Over.Lag> lags = new ArrayList<>();
    private boolean numbersRows;

    /** The function makes a value a column of the stored rows. */
    public FrameCalls(Scope scope, Function<Formula, Field> store) {
        this.scope = scope;
        this.store = store;
    }

    public List<Over.Lag> lags() {
        return List.copyOf(lags);
    }

    /** Null if no call needs it. */
    public @Nullable Field rowNumber() {
        return numbersRows ? ROW_NUMBER : null;
    }

    Expr type(String name, Syntax.Apply call) {
        numbersRows = true;
        Expr number = new Expr.Ref(ROW_NUMBER, false);
        Arguments arguments = new CallArguments(new Typer(scope, null), name, call.args(), call.span());
        if (name.equals("ROW_NUMBER")) {
            arguments.requireCount(0, 0);
            return number;
        }
        arguments.requireCount(1, 3);
        int distance = arguments.count() == 1 ? 1 : distance(arguments);
        List<Expr> values = arguments.alike(arguments.count() == 3 ? IntStream.of(0, 2) : IntStream.of(0));
        Expr value = values.get(0);
        Span span = arguments.span(0);
        Field result = Field.derived(AggregateCalls.OWNER, "lag" + (lags.size() + 1), value.type(), true);
        lags.add(new Over.Lag(
                store.apply(new Formula(new Zoning(arguments.zone()).apply(value), span.text(), span)),
                distance,
                result));
        Expr earlier = new Expr.Ref(result, true);
        Expr isThere = Expr.Call.strict(
                Op.GREATER, Type.Simple.BOOLEAN, number, Coercion.cast(Expr.Literal.of(distance), Type.Simple.LONG));
        return values.size() == 1
                ? earlier
                : new Expr.Call(Op.CASE, List.of(isThere, earlier, values.get(1)), value.type(), true);
    }

    private static int distance(Arguments arguments) {
        if (arguments.value(1) instanceof Expr.Literal literal
                && literal.type() == Type.Simple.INT
                && !literal.nullable()
                && literal.exact().signum() > 0) {
            return literal.exact().intValue();
        }
        throw new Mistake(
                arguments.span(1), "LAG goes back by a plain number of rows, from 1", "such as LAG(price, 2)");
    }
}
