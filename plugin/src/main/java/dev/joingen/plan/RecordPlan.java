package dev.joingen.plan;

import dev.joingen.diagnostic.Span;
import dev.joingen.model.Field;
import dev.joingen.model.Names;
import dev.joingen.model.Type;
import java.util.List;
import java.util.Optional;

/** A generated record. The span is where the spec gives its fields. */
public record RecordPlan(String name, List<Component> components, Span span) {
    /** Of the JVM's 255 parameter slots, one is for {@code this} and two for a kept row's time. */
    public static final int MOST_SLOTS = 252;

    /**
     * One of its components.
     *
     * @param name in the spec
     */
    public record Component(String javaName, String name, Type type, boolean nullable, String description) {
        static Component of(Field field, Names names) {
            return new Component(
                    names.member(field.name()), field.name(), field.type(), field.nullable(), field.description());
        }

        public boolean isPrimitive() {
            return !nullable && (type.isWhole() || type.isFloating() || type == Type.Simple.BOOLEAN);
        }
    }

    /** Whether it has too many components for a Java record. */
    public boolean isWide() {
        return isWide(components);
    }

    public static boolean isWide(List<Component> components) {
        return components.stream()
                        .mapToInt(one -> one.isPrimitive()
                                        && (one.type() == Type.Simple.LONG || one.type() == Type.Simple.DOUBLE)
                                ? 2
                                : 1)
                        .sum()
                > MOST_SLOTS;
    }

    public Optional<Component> find(String name) {
        return components.stream().filter(one -> one.name().equals(name)).findFirst();
    }

    /** The Java name of a component that is there. */
    public String javaName(String name) {
        return find(name).orElseThrow().javaName();
    }
}
