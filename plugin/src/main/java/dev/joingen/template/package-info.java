/** The files that the plugin carries, and which of the support classes a project needs. */
@NullMarked
package dev.joingen.template;

import org.jspecify.annotations.NullMarked;
