package dev.joingen.support.expr;

import org.jspecify.annotations.Nullable;

/** Three-valued logic, in which null is UNKNOWN. */
public final class Logic {
    private Logic() {}

    public static @Nullable Boolean and(@Nullable Boolean a, @Nullable Boolean b) {
        if (Boolean.FALSE.equals(a) || Boolean.FALSE.equals(b)) {
            return false;
        }
        return a == null ? null : b;
    }

    public static @Nullable Boolean or(@Nullable Boolean a, @Nullable Boolean b) {
        if (Boolean.TRUE.equals(a) || Boolean.TRUE.equals(b)) {
            return true;
        }
        return a == null ? null : b;
    }
}
