package gallery;

/** A POJO, as an older job has them. */
public class Alarm {
    public enum Level {
        LOW,
        HIGH
    }

    public String network;
    public Level level;
    public long millis;

    public static Alarm of(String network, Level level, long millis) {
        Alarm alarm = new Alarm();
        alarm.network = network;
        alarm.level = level;
        alarm.millis = millis;
        return alarm;
    }
}
