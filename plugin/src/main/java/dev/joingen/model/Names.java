package dev.joingen.model;

import java.util.HashSet;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Stream;
import javax.lang.model.SourceVersion;

/** Hands out distinct Java names within one scope. Names that differ only in case count as one, as on some disks. */
public final class Names {
    /** A record cannot have a component called like a method of Object. */
    private static final Set<String> FORBIDDEN = Set.of(
            "clone",
            "componentValues",
            "finalize",
            "getClass",
            "hashCode",
            "notify",
            "notifyAll",
            "toString",
            "wait",
            "yield",
            "java");

    private final Set<String> taken = new HashSet<>();

    public Names(String... reserved) {
        Stream.of(reserved).forEach(this::distinct);
    }

    /** A name for a variable, a component or a method. */
    public String member(String name) {
        String camel = JavaNames.lowerCamel(name);
        if (!JavaNames.isPlain(camel)) {
            return distinct("field" + camel);
        }
        return distinct(SourceVersion.isKeyword(camel) || FORBIDDEN.contains(camel) ? camel + "_" : camel);
    }

    /** The name itself if it is free, or else with the least number that makes it so. */
    public String distinct(String name) {
        String candidate = name;
        for (int number = 2; !taken.add(candidate.toLowerCase(Locale.ROOT)); number++) {
            candidate = name + number;
        }
        return candidate;
    }
}
