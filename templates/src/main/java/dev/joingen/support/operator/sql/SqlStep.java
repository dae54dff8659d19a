package dev.joingen.support.operator.sql;

/** A step's generated query, and its two tables. */
public record SqlStep<K, L, R>(String query, SqlSide<K, L> left, SqlSide<K, R> right) {}
