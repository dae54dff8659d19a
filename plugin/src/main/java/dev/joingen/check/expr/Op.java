package dev.joingen.check.expr;

/** The operations of a typed expression. Operands have already been cast to the types that the operation takes. */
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
    LOWER,
    UPPER,
    /** Text, and the characters to remove, like the next two. */
    TRIM,
    TRIM_START,
    TRIM_END,
    SUBSTRING,
    CHAR_LENGTH,
    /** A time and a literal, like the next. */
    PLUS_MILLIS,
    PLUS_MONTHS,
    /** Two timestamps and a literal unit in milliseconds. */
    UNITS_BETWEEN,
    /** Two timestamps and a literal unit in months. */
    MONTHS_BETWEEN,
    DATE_FORMAT,
    ELEMENT,
    MAP_VALUE,
    /** A row and the literal index of a member. */
    MEMBER,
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
