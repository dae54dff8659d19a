package dev.joingen.model;

import java.util.Map;

/** The user's class that an input's rows are copied from, with how each field is. */
public record Origin(ClassPlace place, Map<String, Copy> copies) {}
