package dev.joingen.function;

import dev.joingen.model.Expr;
import dev.joingen.model.Formula;
import dev.joingen.model.Op;
import dev.joingen.model.Routine;
import dev.joingen.support.expr.Zones;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;

/** Moves the casts and the arithmetic of months, which are written for UTC, into the spec's zone. */
public record Zoning(ZoneId zone) {
    boolean isUtc() {
        return zone.normalized().equals(ZoneOffset.UTC);
    }

    /** To be applied once, to an expression as it has been typed. */
    public Expr apply(Expr expr) {
        return isUtc() ? expr : applyToTop(expr.withArgs(this::apply));
    }

    /** The same for the outermost operation alone. */
    public Expr applyToTop(Expr expr) {
        if (isUtc() || !readsClock(expr)) {
            return expr;
        }
        Expr local = expr.withArgs(arg -> arg.type().isTimestamp() ? moved(arg, "TO_WALL_CLOCK", "toWallClock") : arg);
        return expr.type().isTimestamp() ? moved(local, "FROM_WALL_CLOCK", "fromWallClock") : local;
    }

    private Expr moved(Expr time, String id, String method) {
        return Signature.of(time.type(), Zones.class, method).inZone().call(id, zone, time);
    }

    /** Whether the formula could have another value in another zone. A literal that ends in Z is in UTC wherever it stands. */
    public static boolean matters(Formula formula) {
        Expr expr = formula.expr();
        boolean localLiteral = !formula.text().contains("Z'")
                && expr.parts()
                        .anyMatch(part -> part instanceof Expr.Literal literal && literal.value() instanceof Instant);
        return localLiteral
                || expr.parts()
                        .filter(part -> !Clock.isOnWallClock(part))
                        .anyMatch(part -> readsClock(part)
                                || isCallOf(part, TimeRules.FORMAT_IN_UTC)
                                || (part instanceof Expr.Invocation call
                                        && call.routine().has(Routine.Trait.ZONED)));
    }

    private static boolean readsClock(Expr expr) {
        if (expr instanceof Expr.Call call && (call.op() == Op.CAST || call.op() == Op.PLUS_MONTHS)) {
            boolean toTimestamp = call.type().isTimestamp();
            return call.op() == Op.CAST ? toTimestamp != call.arg(0).type().isTimestamp() : toTimestamp;
        }
        return isCallOf(expr, TimeRules.MONTHS_BETWEEN) && !Clock.isOnWallClock(expr);
    }

    private static boolean isCallOf(Expr expr, String id) {
        return expr instanceof Expr.Invocation invocation
                && invocation.routine().id().equals(id);
    }
}
