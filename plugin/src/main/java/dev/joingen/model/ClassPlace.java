package dev.joingen.model;

import java.util.List;

/** A class by its package, and its own name after those of the classes around it. */
public record ClassPlace(String packageName, List<String> names) {
    @Override
    public String toString() {
        return packageName + "." + String.join(".", names);
    }
}
