package dev.joingen.template;

import org.jspecify.annotations.Nullable;

/**
 * A library that generated code may need.
 *
 * @param sign what a generated source has if it needs the library
 * @param resource a file by which the library is known, in whatever jar it comes
 * @param version its name among the versions in {@code versions.properties}, or null for Flink's own modules, which have the project's version of Flink
 */
public record Library(
        String sign,
        String resource,
        String group,
        String artifact,
        @Nullable String version) {}
