/** Drafts a spec from two sample files. */
@NullMarked
package dev.joingen.draft;

import org.jspecify.annotations.NullMarked;
