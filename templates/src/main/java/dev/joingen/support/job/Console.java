package dev.joingen.support.job;

import dev.joingen.support.JobException;

/** What a job tells the person who runs it. Standard output is kept for rows. */
public final class Console {
    private Console() {}

    public static void say(String text) {
        System.err.println(text);
    }

    /** Has the JVM print only the message of a {@link JobException} that ends its main thread. The exit status is still 1. */
    public static void reportFailuresPlainly() {
        Thread current = Thread.currentThread();
        Thread.UncaughtExceptionHandler usual = current.getUncaughtExceptionHandler();
        if (current.getName().equals("main") && usual instanceof ThreadGroup) {
            current.setUncaughtExceptionHandler((thread, failure) -> {
                if (failure instanceof JobException) {
                    say(String.valueOf(failure.getMessage()));
                } else {
                    usual.uncaughtException(thread, failure);
                }
            });
        }
    }
}
