package dev.joingen.plan;

/**
 * What a step is called.
 *
 * @param name the prefix of its operators' names and UIDs
 * @param className of the class that holds its keys, kept fields and expressions
 */
public record StepName(String name, String className) {}
