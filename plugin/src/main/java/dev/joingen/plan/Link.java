package dev.joingen.plan;

import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * How a step stands to its neighbours in a chain.
 *
 * @param sharesWindow whether it goes on in the windows of the step before
 * @param joinsPrevious whether it runs in one operator with the step before, as {@code joinsNext} says of the next
 * @param holdBack how far its watermark must be held back for the next timed step, or null if there is none
 * @param takesChanges whether its left rows are a changelog, as {@code givesChanges} says of its result
 */
public record Link(
        boolean sharesWindow,
        boolean joinsPrevious,
        boolean joinsNext,
        @Nullable Duration holdBack,
        boolean takesChanges,
        boolean givesChanges) {}
