package dev.joingen.emit.expr;

import static java.util.Objects.requireNonNull;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.TypeName;
import dev.joingen.emit.java.JavaTypes;
import dev.joingen.model.Expr;
import dev.joingen.model.JavaFunction;
import dev.joingen.model.Names;
import dev.joingen.model.Op;
import dev.joingen.model.Routine;
import dev.joingen.model.Type;
import dev.joingen.template.Template;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/** Compiles one expression. This class has what deals with NULL, and {@link Operations} the rest. */
final class Compiler {
    private final JavaTypes types;
    private final Function<Expr, Access> leaves;
    private final Names names;
    private final CodeBlock.Builder locals = CodeBlock.builder();

    Compiler(JavaTypes types, Function<Expr, Access> leaves, Names names) {
        this.types = types;
        this.leaves = leaves;
        this.names = names;
    }

    /** Declares the variables that the compiled code assigns. */
    CodeBlock locals() {
        return locals.build();
    }

    /** The value, or null for NULL. */
    Java value(Expr expr) {
        Guarded value = compile(expr);
        return value.guards().isEmpty() ? value.java() : value.isNull().then(Java.NULL, value.java());
    }

    /** Whether the expression has the truth value. NULL has neither. */
    Java test(Expr expr, boolean wanted) {
        if (expr instanceof Expr.Literal literal) {
            return Java.primary("$L", Boolean.valueOf(wanted).equals(literal.value()));
        }
        if (expr instanceof Expr.Call call) {
            switch (call.op()) {
                case AND, OR -> {
                    List<Java> tests =
                            call.args().stream().map(arg -> test(arg, wanted)).toList();
                    return (call.op() == Op.AND) == wanted ? Java.all(tests) : Java.any(tests);
                }
                case NOT -> {
                    return test(call.arg(0), !wanted);
                }
                case IS_NULL -> {
                    Guarded operand = operand(call.arg(0));
                    return wanted ? operand.isNull() : operand.isPresentAnd();
                }
                default -> {}
            }
        }
        Guarded truth = operand(expr);
        return truth.isPresentAnd(wanted ? truth.java() : truth.java().prefixed("!"));
    }

    /** The value with guards for every way in which it can be NULL. */
    private Guarded operand(Expr expr) {
        Guarded value = compile(expr);
        if (!value.maybeNull()) {
            return value;
        }
        Java guard = value.java();
        Java read = value.java();
        if (!value.cheap()) {
            String local = names.distinct("value");
            locals.addStatement("$T $L", types.boxed(expr.type()), local);
            guard = Java.primary("($L = $L)", local, value.java());
            read = Java.primary("$L", local);
        }
        return new Guarded(List.of(guard), read, true, false, true).behind(List.of(value));
    }

    private Guarded compile(Expr expr) {
        return expr.match(
                this::leaf,
                this::leaf,
                literal -> literal.value() == null
                        ? Guarded.orNull(Java.NULL)
                        : Guarded.sure(Conversions.literal(literal)),
                this::operation,
                this::invocation);
    }

    private Guarded leaf(Expr leaf) {
        Access access = leaves.apply(leaf);
        List<Java> guards =
                leaf.nullable() && access.holder() != null ? List.of(Java.primary("$L", access.holder())) : List.of();
        return new Guarded(
                guards,
                new Java(access.code(), Java.PRIMARY),
                access.boxed(),
                leaf.nullable() && access.maybeNull(),
                true);
    }

    private Guarded invocation(Expr.Invocation invocation) {
        Routine routine = invocation.routine();
        boolean takesNull = routine.has(Routine.Trait.TAKES_NULL);
        List<Guarded> operands = takesNull
                ? List.of()
                : invocation.args().stream().map(this::operand).toList();
        Stream<Java> arguments = takesNull
                ? invocation.args().stream().map(this::value)
                : operands.stream().map(Guarded::java);
        Java result = Java.call(types.ownerOf(routine), routine.method(), arguments.toArray(Java[]::new));
        return (routine.has(Routine.Trait.GIVES_NULL) ? Guarded.orNull(result) : Guarded.sure(result)).behind(operands);
    }

    private Guarded operation(Expr.Call call) {
        return switch (call.op()) {
            case AND, OR -> call.nullable() ? Guarded.orNull(threeValued(call)) : Guarded.sure(test(call, true));
            case IS_NULL -> Guarded.sure(test(call, true));
            case IS_TRUE, IS_FALSE -> Guarded.sure(test(call.arg(0), call.op() == Op.IS_TRUE));
            case CASE -> chosen(call, choice(call));
            case COALESCE -> chosen(call, firstPresent(call));
            case FUNCTION -> function(call);
            case ARRAY ->
                Guarded.sure(Java.primary(
                        "$T.<$T>array($L)",
                        types.support(Template.PARTS),
                        types.boxed(call.arg(0).type()),
                        elements(call)));
            case ROW -> Guarded.sure(Java.primary("new $T($L)", types.boxed(call.type()), elements(call)));
            default -> {
                List<Guarded> operands = call.args().stream().map(this::operand).toList();
                yield new Operations(types, call, operands).compile().behind(operands);
            }
        };
    }

    /** A parameter of a primitive type cannot take NULL, so then the result is NULL. Any other gets null. */
    private Guarded function(Expr.Call call) {
        JavaFunction function = (JavaFunction) requireNonNull(((Expr.Literal) call.arg(0)).value());
        List<Guarded> strict = new ArrayList<>();
        Java[] arguments = new Java[function.parameters().size()];
        for (int i = 0; i < arguments.length; i++) {
            Expr argument = call.arg(i + 1);
            TypeName boxed = types.boxed(argument.type());
            // Each argument gets its parameter's very type, or Java might call another method of the name.
            if (function.parameters().get(i).primitive()) {
                Guarded operand = operand(argument);
                strict.add(operand);
                arguments[i] = operand.boxed() ? operand.java().call(boxed.unbox() + "Value") : operand.java();
            } else {
                arguments[i] = boxed.isBoxedPrimitive()
                                || (argument instanceof Expr.Literal
                                        && argument.nullable()
                                        && !argument.type().isNested())
                        ? Java.primary("$T.class.cast($L)", boxed, value(argument))
                        : value(argument);
            }
        }
        ClassName owner = JavaTypes.of(function.owner());
        Java result = function.isOfScalarFunction()
                ? Java.primary("$1T.of($2T.class, $2T::new)", types.support(Template.SCALAR_FUNCTIONS), owner)
                        .call(function.method(), arguments)
                : Java.call(owner, function.method(), arguments);
        ClassName fields = types.support(Template.FIELDS);
        if (call.type() instanceof Type.Decimal decimal) {
            result = Java.primary(
                    "$T.decimal($L, $L, $L, $S)",
                    fields,
                    result,
                    decimal.precision(),
                    decimal.scale(),
                    function.name());
        } else if (call.type().isDateTime()) {
            result = Java.primary("$T.cutField($L, 3)", types.support(Template.FINE_TIMES), result);
        } else if (call.type() == Type.Simple.TIMESTAMP || call.type().isNested()) {
            result = Java.call(
                    fields,
                    call.type().isTime() ? "timestamp" : call.type() instanceof Type.MapOf ? "map" : "list",
                    result);
        }
        return (function.result().primitive() ? Guarded.sure(result) : Guarded.orNull(result)).behind(strict);
    }

    /** An operand that decides the result must keep those after it from throwing. */
    private Java threeValued(Expr.Call call) {
        boolean decisive = call.op() == Op.OR;
        Java[] operands = call.args().stream().map(this::value).toArray(Java[]::new);
        Java eager = Java.call(types.support(Template.LOGIC), decisive ? "or" : "and", operands);
        Java decided = Java.primary("$T.$L", Boolean.class, decisive ? "TRUE" : "FALSE");
        return call.canThrow() ? test(call, decisive).then(decided, eager) : eager;
    }

    private Java choice(Expr.Call call) {
        int last = call.args().size() - 1;
        List<Java> tests = new ArrayList<>();
        List<Java> values = new ArrayList<>();
        for (int i = 0; i < last; i += 2) {
            tests.add(test(call.arg(i), true));
            values.add(branch(call, call.arg(i + 1)));
        }
        return Java.first(tests, values, branch(call, call.arg(last)));
    }

    private Java firstPresent(Expr.Call call) {
        int last = call.args().size() - 1;
        List<Guarded> candidates =
                call.args().subList(0, last).stream().map(this::operand).toList();
        return Java.first(
                candidates.stream().map(Guarded::isPresentAnd).toList(),
                candidates.stream().map(candidate -> like(call, candidate)).toList(),
                branch(call, call.arg(last)));
    }

    private Java branch(Expr.Call call, Expr result) {
        Guarded value = compile(result);
        if (!value.guards().isEmpty()) {
            return value.isNull().then(Java.NULL, value.java());
        }
        return like(call, value);
    }

    /**
     * All branches of {@code ? :} are made boxed, or all primitive. Given one of each, Java would unbox a null, and
     * the whole would be of a type that its users do not expect.
     */
    private Java like(Expr.Call call, Guarded branch) {
        TypeName boxed = types.boxed(call.type());
        if (!boxed.isBoxedPrimitive() || branch.boxed() == call.nullable()) {
            return branch.java();
        }
        return call.nullable()
                ? Java.call(boxed, "valueOf", branch.java())
                : branch.java().call(boxed.unbox() + "Value");
    }

    private static Guarded chosen(Expr.Call call, Java java) {
        return call.nullable() ? Guarded.orNull(java) : Guarded.sure(java);
    }

    /** A bare null among variable arguments would be taken for the array of them. */
    private CodeBlock elements(Expr.Call call) {
        return call.args().stream()
                .map(arg -> arg instanceof Expr.Literal && arg.nullable()
                        ? CodeBlock.of("($T) null", types.boxed(arg.type()))
                        : value(arg).code())
                .collect(CodeBlock.joining(",$W"));
    }
}
