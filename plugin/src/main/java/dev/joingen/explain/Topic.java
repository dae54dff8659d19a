package dev.joingen.explain;

import java.util.List;
import java.util.stream.Stream;

/** Sentences on one subject. */
record Topic(String name, List<String> sentences) {
    /** Empty sentences are left out. */
    Topic(String name, String... sentences) {
        this(name, Stream.of(sentences).filter(sentence -> !sentence.isEmpty()).toList());
    }
}
