package dev.joingen.benchmark;

import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.Map;
import java.util.Queue;

/** Runs trials, and keeps their samples in a file, from which a later run can go on. */
final class Samples {
    private final Path file;
    private final Map<Trial, Queue<Sample>> unused = new HashMap<>();

    record Line(Trial trial, Sample sample) {}

    /** Unless it resumes, it starts the file anew. */
    Samples(Path file, boolean resumes) throws IOException {
        this.file = file;
        if (!resumes) {
            Files.deleteIfExists(file);
        } else if (Files.exists(file)) {
            for (String text : Files.readAllLines(file)) {
                Line line = Trial.JSON.readValue(text, Line.class);
                unusedOf(line.trial()).add(line.sample());
            }
        }
    }

    /** No sample is given twice. */
    Sample next(Trial trial) throws IOException, InterruptedException {
        Sample sample = unusedOf(trial).poll();
        if (sample == null) {
            sample = trial.runInItsOwnJvm();
            Files.writeString(file, Trial.JSON.writeValueAsString(new Line(trial, sample)) + "\n", CREATE, APPEND);
        }
        return sample;
    }

    private Queue<Sample> unusedOf(Trial trial) {
        return unused.computeIfAbsent(trial, absent -> new ArrayDeque<>());
    }
}
