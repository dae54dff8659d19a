package dev.joingen.support.expr;

import org.jspecify.annotations.Nullable;

/** Three-valued logic, in which null is UNKNOWN. */
public final class Logic {
    private Logic() {}

    public static @Nullable Boolean and(@Nullable Boolean... operands) {
        return decidedBy(false, operands);
    }

    public static @Nullable Boolean or(@Nullable Boolean... operands) {
        return decidedBy(true, operands);
    }

    private static @Nullable Boolean decidedBy(boolean decisive, @Nullable Boolean[] operands) {
        Boolean result = !decisive;
        for (Boolean operand : operands) {
            if (operand == null) {
                result = null;
            } else if (operand == decisive) {
                return decisive;
            }
        }
        return result;
    }
}
