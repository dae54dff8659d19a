package dev.joingen.support;

/** The plugin reads this from a project's dependencies, so that two versions of these classes never share a package. */
public final class Version {
    public static final String OF_JOINGEN = "joingen {version}.";

    private Version() {}
}
