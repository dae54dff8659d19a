package dev.joingen.spec;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Locale;

/** The type of a field or an expression. Its text is its name in a spec. */
public sealed interface Type {
    /** The types without parameters. Numbers are in the order in which they widen. */
    enum Simple implements Type {
        SHORT,
        INT,
        LONG,
        FLOAT,
        DOUBLE,
        STRING,
        BOOLEAN,
        DATE,
        TIMESTAMP,
        BYTES,
        /** Of the literal NULL, until its place gives it a type. */
        NULL;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    /** An exact number. */
    record Decimal(int precision, int scale) implements Type {
        public static final int MOST_DIGITS = 38;

        public int wholeDigits() {
            return precision - scale;
        }

        @Override
        public String toString() {
            return "decimal(" + precision + "," + scale + ")";
        }
    }

    /** Elements may be NULL. */
    record ArrayOf(Type element) implements Type {
        @Override
        public String toString() {
            return "array<" + element + ">";
        }
    }

    /** Values may be NULL. */
    record MapOf(Type key, Type value) implements Type {
        @Override
        public String toString() {
            return "map<" + key + "," + value + ">";
        }
    }

    /** Members may be NULL. */
    record RowOf(List<Member> members) implements Type {
        @Override
        public String toString() {
            return members.stream().map(m -> m.name() + " " + m.type()).collect(joining(", ", "row<", ">"));
        }
    }

    /** A part of a row. */
    record Member(String name, Type type) {}

    default boolean isWhole() {
        return this == Simple.SHORT || this == Simple.INT || this == Simple.LONG;
    }

    default boolean isExact() {
        return isWhole() || this instanceof Decimal;
    }

    default boolean isFloating() {
        return this == Simple.FLOAT || this == Simple.DOUBLE;
    }

    default boolean isNumber() {
        return isExact() || isFloating();
    }

    default boolean isTime() {
        return this == Simple.DATE || this == Simple.TIMESTAMP;
    }

    /** Whether Flink SQL can join on it as it is. Other keys go in as text. */
    default boolean isSqlKey() {
        return this != Simple.BYTES && !(this instanceof Decimal decimal && decimal.precision() > Decimal.MOST_DIGITS);
    }

    default boolean isNested() {
        return !(this instanceof Simple || this instanceof Decimal);
    }
}
