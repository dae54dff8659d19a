package {formerPackage}.serial;

/** For savepoints that were taken before the project set {@code supportPackage}. Flink loads this class by its name. */
public final class RowSerializerSnapshot<T> extends dev.joingen.support.serial.RowSerializerSnapshot<T> {}
