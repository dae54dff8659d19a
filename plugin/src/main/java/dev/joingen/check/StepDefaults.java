package dev.joingen.check;

import dev.joingen.model.Strategy;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/**
 * What holds for a step unless the spec says otherwise. Steps are known by their labels.
 *
 * @param locked gives the lock file's strategy
 * @param appending the steps that are to have {@code emit: append}, if they can
 */
record StepDefaults(Function<String, Optional<Strategy>> locked, Set<String> appending) {}
