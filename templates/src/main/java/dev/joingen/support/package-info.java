/**
 * What generated joins share. The plugin copies the files that a project needs into its generated sources.
 * The API is {@code Bytes}, {@code Change}, the two exceptions, and the packages {@code join} and {@code lookup}. The rest is internal.
 */
@NullMarked
package dev.joingen.support;

import org.jspecify.annotations.NullMarked;
