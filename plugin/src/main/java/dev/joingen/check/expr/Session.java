package dev.joingen.check.expr;

import dev.joingen.model.JavaFunction;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;

/**
 * What all expressions of a spec share.
 *
 * @param functions the spec's own, by their names in capitals
 */
public record Session(Map<String, List<JavaFunction>> functions, ZoneId zone) {}
