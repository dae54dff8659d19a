package dev.joingen.model;

import java.util.List;

/** A method that expressions can call, by the name that the spec gives it. It is static, unless it is the {@code eval} of a {@code ScalarFunction}. */
public record JavaFunction(
        String name, ClassPlace owner, String method, List<Copy> parameters, Copy result, boolean isOfScalarFunction) {
    @Override
    public String toString() {
        return owner + "#" + method;
    }
}
