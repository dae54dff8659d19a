package {formerPackage}.serial;

/** For savepoints that were taken before the project set {@code supportPackage}. */
public final class NestingSerializer {
    private NestingSerializer() {}

    /** Flink loads this class by its name. */
    public static final class Snapshot<T> extends dev.joingen.support.serial.NestingSerializer.Snapshot<T> {}
}
