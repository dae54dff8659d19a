package dev.joingen.support.job;

/** What a job tells the person who runs it. Standard output is kept for rows. */
public final class Console {
    private Console() {}

    public static void say(String text) {
        System.err.println(text);
    }
}
