package dev.joingen.model;

import java.util.List;

/** A static method that expressions can call, by the name that the spec gives it. */
public record JavaFunction(String name, ClassPlace owner, String method, List<Copy> parameters, Copy result) {
    @Override
    public String toString() {
        return owner + "#" + method;
    }
}
