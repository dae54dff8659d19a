package dev.joingen.model;

import static java.util.Objects.requireNonNull;

import dev.joingen.model.Type.Simple;
import java.math.BigDecimal;
import java.util.List;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A typed expression. */
public sealed interface Expr {
    Type type();

    boolean nullable();

    /** Calls the function for this expression's kind, so that code does not compile until it knows a new one. */
    <R> R match(
            Function<Ref, R> ref,
            Function<WindowBound, R> bound,
            Function<Literal, R> literal,
            Function<Call, R> call,
            Function<Invocation, R> invocation);

    /** A field's value. It can be NULL because an outer join lacks the row, even if the field cannot. */
    record Ref(Field field, boolean nullable) implements Expr {
        @Override
        public <R> R match(
                Function<Ref, R> ref,
                Function<WindowBound, R> bound,
                Function<Literal, R> literal,
                Function<Call, R> call,
                Function<Invocation, R> invocation) {
            return ref.apply(this);
        }

        @Override
        public Type type() {
            return field.type();
        }
    }

    /** {@code window_start} or {@code window_end}. It is NULL where a later outer step has no row from the window. */
    record WindowBound(boolean end, boolean nullable) implements Expr {
        @Override
        public <R> R match(
                Function<Ref, R> ref,
                Function<WindowBound, R> bound,
                Function<Literal, R> literal,
                Function<Call, R> call,
                Function<Invocation, R> invocation) {
            return bound.apply(this);
        }

        public String name() {
            return end ? "window_end" : "window_start";
        }

        @Override
        public Type type() {
            return Simple.TIMESTAMP;
        }
    }

    /** The value is a string, a boolean, a date or an instant; any exact number is a BigDecimal, any other a double. */
    record Literal(Type type, @Nullable Object value) implements Expr {
        @Override
        public <R> R match(
                Function<Ref, R> ref,
                Function<WindowBound, R> bound,
                Function<Literal, R> literal,
                Function<Call, R> call,
                Function<Invocation, R> invocation) {
            return literal.apply(this);
        }

        public static Literal of(long number) {
            return new Literal(number == (int) number ? Simple.INT : Simple.LONG, BigDecimal.valueOf(number));
        }

        public static Literal of(String text) {
            return new Literal(Simple.STRING, text);
        }

        public BigDecimal exact() {
            return (BigDecimal) requireNonNull(value);
        }

        @Override
        public boolean nullable() {
            return value == null;
        }
    }

    record Call(Op op, List<Expr> args, Type type, boolean nullable) implements Expr {
        @Override
        public <R> R match(
                Function<Ref, R> ref,
                Function<WindowBound, R> bound,
                Function<Literal, R> literal,
                Function<Call, R> call,
                Function<Invocation, R> invocation) {
            return call.apply(this);
        }

        /** A call that is NULL exactly when an operand is. */
        public static Call strict(Op op, Type type, Expr... args) {
            return new Call(op, List.of(args), type, Stream.of(args).anyMatch(Expr::nullable));
        }

        public Expr arg(int index) {
            return args.get(index);
        }

        /** The value of an operand that is always a whole literal. */
        public long number(int index) {
            return ((Literal) args.get(index)).exact().longValueExact();
        }

        private boolean throwsItself() {
            return switch (op) {
                case DIVIDE, MOD -> type.isExact() && !(arg(1) instanceof Literal);
                case CAST ->
                    arg(0).type() == Simple.STRING
                            ? type != Simple.BYTES
                            : arg(0).type().isFloating() && type instanceof Type.Decimal;
                case FUNCTION -> true;
                case TOTAL -> type.isExact();
                case ROUND -> type.isFloating();

                default -> false;
            };
        }
    }

    /** A call of a built-in function. */
    record Invocation(Routine routine, List<Expr> args, Type type) implements Expr {
        @Override
        public <R> R match(
                Function<Ref, R> ref,
                Function<WindowBound, R> bound,
                Function<Literal, R> literal,
                Function<Call, R> call,
                Function<Invocation, R> invocation) {
            return invocation.apply(this);
        }

        @Override
        public boolean nullable() {
            return routine.has(Routine.Trait.GIVES_NULL)
                    || (!routine.has(Routine.Trait.TAKES_NULL) && args.stream().anyMatch(Expr::nullable));
        }
    }

    /** The expressions directly within this one. */
    default List<Expr> args() {
        return List.of();
    }

    /** This expression and all that are within it. */
    default Stream<Expr> parts() {
        return Stream.concat(Stream.of(this), args().stream().flatMap(Expr::parts));
    }

    default Stream<Field> fields() {
        return parts().flatMap(part -> part instanceof Ref ref ? Stream.of(ref.field()) : Stream.empty());
    }

    /** Whether some row can make it fail the job. */
    default boolean canThrow() {
        return parts().anyMatch(part -> part instanceof Call call && call.throwsItself())
                || calls(Routine.Trait.CAN_THROW);
    }

    /** Whether it calls a built-in function that has the trait. */
    default boolean calls(Routine.Trait trait) {
        return parts().anyMatch(part ->
                part instanceof Invocation invocation && invocation.routine().has(trait));
    }

    /** The same expression with its references and window bounds replaced. */
    default Expr replacing(UnaryOperator<Expr> leaf) {
        return this instanceof Ref || this instanceof WindowBound
                ? leaf.apply(this)
                : withArgs(arg -> arg.replacing(leaf));
    }

    /** The same expression with each of its own operands replaced. */
    default Expr withArgs(UnaryOperator<Expr> operand) {
        List<Expr> replaced = args().stream().map(operand).toList();
        return match(
                ref -> ref,
                bound -> bound,
                literal -> literal,
                call -> new Call(call.op(), replaced, type(), nullable()),
                invocation -> new Invocation(invocation.routine(), replaced, type()));
    }

    /** Its references to fields and window bounds. */
    default Stream<Expr> leaves() {
        return parts().filter(part -> part instanceof Ref || part instanceof WindowBound);
    }
}
