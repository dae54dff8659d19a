package dev.joingen.sqlimport;

/**
 * A column that a query can name.
 *
 * @param table the name or the alias of what it belongs to, or empty
 */
record Column(String table, String name, Term term) {
    Column with(Term other) {
        return new Column(table, name, other);
    }
}
