package dev.joingen.model;

/**
 * The static Java method behind a call of a built-in function. It is not called if an argument is NULL.
 *
 * @param id its name in the lock file, which never changes
 * @param owner a class of the JDK, or of the support package {@code expr}
 * @param givesNull whether it can return null
 * @param canThrow whether some arguments make it throw, which fails the job
 */
public record Routine(String id, Class<?> owner, String method, boolean givesNull, boolean canThrow) {}
