package dev.joingen.model;

/**
 * The operators, and the functions that are no plain call of a Java method. Operands have already been cast to the
 * types that the operation takes.
 */
public enum Op {
    AND,
    OR,
    NOT,
    IS_NULL,
    IS_TRUE,
    IS_FALSE,
    EQUAL("="),
    NOT_EQUAL("<>"),
    LESS("<"),
    AT_MOST("<="),
    GREATER(">"),
    AT_LEAST(">="),
    /** Text, pattern, and perhaps a literal escape character. */
    LIKE,
    ADD("+"),
    SUBTRACT("-"),
    MULTIPLY("*"),
    DIVIDE("/"),
    MOD("%"),
    NEGATE,
    ABS,
    /** A number and its places. */
    ROUND,
    /** Conditions and results in turn, and last the result for when none holds. */
    CASE,
    COALESCE,
    CAST,
    CONCAT("||"),
    /** What an exact sum comes to in the call's type. It is an error if that cannot hold it. */
    TOTAL,
    /** An exact sum divided by a count. */
    MEAN,
    /** A time and a literal, like the next. */
    PLUS_MILLIS,
    PLUS_MONTHS,
    ELEMENT,
    MAP_VALUE,
    /** A row and the literal index of a member. */
    MEMBER,
    /** Makes an array of its operands, as the next makes a row. */
    ARRAY,
    ROW,
    /** A literal that holds one of the spec's own functions, and then its arguments. */
    FUNCTION;

    private final String symbol;

    Op() {
        this("");
    }

    Op(String symbol) {
        this.symbol = symbol;
    }

    /** In SQL, for an infix operation. */
    public String symbol() {
        return symbol;
    }

    public boolean isComparison() {
        return compareTo(EQUAL) >= 0 && compareTo(AT_LEAST) <= 0;
    }
}
