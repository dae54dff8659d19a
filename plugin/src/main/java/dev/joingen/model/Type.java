package dev.joingen.model;

import static java.util.stream.Collectors.joining;

import java.util.EnumSet;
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
        /** A wall clock's times, and then instants, each with 0 to 9 digits after the seconds. */
        DATETIME_0,
        DATETIME_1,
        DATETIME_2,
        DATETIME,
        DATETIME_4,
        DATETIME_5,
        DATETIME_6,
        DATETIME_7,
        DATETIME_8,
        DATETIME_9,
        TIMESTAMP_0,
        TIMESTAMP_1,
        TIMESTAMP_2,
        TIMESTAMP,
        TIMESTAMP_4,
        TIMESTAMP_5,
        TIMESTAMP_MICROS,
        TIMESTAMP_7,
        TIMESTAMP_8,
        TIMESTAMP_NANOS,
        BYTES,
        /** Of the literal NULL, until its place gives it a type. */
        NULL;

        private static final List<Simple> DATETIMES = List.copyOf(EnumSet.range(DATETIME_0, DATETIME_9));
        private static final List<Simple> TIMESTAMPS = List.copyOf(EnumSet.range(TIMESTAMP_0, TIMESTAMP_NANOS));

        public static Simple timestamp(int digits) {
            return TIMESTAMPS.get(digits);
        }

        public static Simple dateTime(int digits) {
            return DATETIMES.get(digits);
        }

        @Override
        public String toString() {
            return digitsOfSeconds() == 3
                    ? name().toLowerCase(Locale.ROOT)
                    : (isTimestamp() ? "timestamp(" : "datetime(") + digitsOfSeconds() + ")";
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

    /** Whether it is a date, a datetime or a timestamp. */
    default boolean isTime() {
        return this == Simple.DATE || isDateTime() || isTimestamp();
    }

    default boolean isTimestamp() {
        return this instanceof Simple simple && Simple.TIMESTAMPS.contains(simple);
    }

    default boolean isDateTime() {
        return this instanceof Simple simple && Simple.DATETIMES.contains(simple);
    }

    /** Whether both are timestamps, or both are datetimes. */
    default boolean differsOnlyInDigits(Type other) {
        return (isTimestamp() && other.isTimestamp()) || (isDateTime() && other.isDateTime());
    }

    /** Whether it is a timestamp with digits below a millisecond. */
    default boolean isFineTimestamp() {
        return isTimestamp() && digitsOfSeconds() > 3;
    }

    /** How many digits a timestamp or a datetime has after the point. It is 3 for any other type. */
    default int digitsOfSeconds() {
        return isTimestamp()
                ? Simple.TIMESTAMPS.indexOf((Simple) this)
                : isDateTime() ? Simple.DATETIMES.indexOf((Simple) this) : 3;
    }

    /** Whether the strategy sql hands it to Flink as a column of its own. */
    default boolean isSqlColumn() {
        return !isNested() && this != Simple.BYTES && this != Simple.TIME && !isDateTime() && digitsOfSeconds() == 3;
    }

    /** Whether Flink SQL can join on it as it is. Other keys go in as text. */
    default boolean isSqlKey() {
        return isSqlColumn() && !(this instanceof Decimal decimal && decimal.precision() > Decimal.MOST_DIGITS);
    }

    default boolean isNested() {
        return !(this instanceof Simple || this instanceof Decimal);
    }
}
