package dev.joingen.model;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Locale;
import java.util.function.Function;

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
        /** Of a day, in microseconds. */
        TIME,
        /** The three timestamps are in the order in which they widen. */
        TIMESTAMP,
        TIMESTAMP_MICROS,
        TIMESTAMP_NANOS,
        BYTES,
        /** Of the literal NULL, until its place gives it a type. */
        NULL;

        @Override
        public String toString() {
            return isFineTimestamp() ? "timestamp(" + digitsOfSeconds() + ")" : name().toLowerCase(Locale.ROOT);
        }

        @Override
        public <R> R match(
                Function<Simple, R> simple,
                Function<Decimal, R> decimal,
                Function<ArrayOf, R> array,
                Function<MapOf, R> map,
                Function<RowOf, R> row) {
            return simple.apply(this);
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

        @Override
        public <R> R match(
                Function<Simple, R> simple,
                Function<Decimal, R> decimal,
                Function<ArrayOf, R> array,
                Function<MapOf, R> map,
                Function<RowOf, R> row) {
            return decimal.apply(this);
        }
    }

    /** Elements may be NULL. */
    record ArrayOf(Type element) implements Type {
        @Override
        public String toString() {
            return "array<" + element + ">";
        }

        @Override
        public <R> R match(
                Function<Simple, R> simple,
                Function<Decimal, R> decimal,
                Function<ArrayOf, R> array,
                Function<MapOf, R> map,
                Function<RowOf, R> row) {
            return array.apply(this);
        }
    }

    /** Values may be NULL. */
    record MapOf(Type key, Type value) implements Type {
        @Override
        public String toString() {
            return "map<" + key + "," + value + ">";
        }

        @Override
        public <R> R match(
                Function<Simple, R> simple,
                Function<Decimal, R> decimal,
                Function<ArrayOf, R> array,
                Function<MapOf, R> map,
                Function<RowOf, R> row) {
            return map.apply(this);
        }
    }

    /** Members may be NULL. */
    record RowOf(List<Member> members) implements Type {
        @Override
        public String toString() {
            return members.stream().map(m -> m.name() + " " + m.type()).collect(joining(", ", "row<", ">"));
        }

        @Override
        public <R> R match(
                Function<Simple, R> simple,
                Function<Decimal, R> decimal,
                Function<ArrayOf, R> array,
                Function<MapOf, R> map,
                Function<RowOf, R> row) {
            return row.apply(this);
        }
    }

    /** A part of a row. */
    record Member(String name, Type type) {}

    /** Calls the function for this type's kind, so that code does not compile until it knows a new one. */
    <R> R match(
            Function<Simple, R> simple,
            Function<Decimal, R> decimal,
            Function<ArrayOf, R> array,
            Function<MapOf, R> map,
            Function<RowOf, R> row);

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

    /** Whether it is a date or a timestamp. */
    default boolean isTime() {
        return this == Simple.DATE || isTimestamp();
    }

    default boolean isTimestamp() {
        return this == Simple.TIMESTAMP || isFineTimestamp();
    }

    /** Whether it is a timestamp with digits below a millisecond. */
    default boolean isFineTimestamp() {
        return this == Simple.TIMESTAMP_MICROS || this == Simple.TIMESTAMP_NANOS;
    }

    /** How many digits a timestamp has after the point. */
    default int digitsOfSeconds() {
        return this == Simple.TIMESTAMP_NANOS ? 9 : this == Simple.TIMESTAMP_MICROS ? 6 : 3;
    }

    /** Whether the strategy sql hands it to Flink as a column of its own. */
    default boolean isSqlColumn() {
        return !isNested() && this != Simple.BYTES && this != Simple.TIME && !isFineTimestamp();
    }

    /** Whether Flink SQL can join on it as it is. Other keys go in as text. */
    default boolean isSqlKey() {
        return isSqlColumn() && !(this instanceof Decimal decimal && decimal.precision() > Decimal.MOST_DIGITS);
    }

    default boolean isNested() {
        return !(this instanceof Simple || this instanceof Decimal);
    }
}
