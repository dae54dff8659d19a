package released;

/** An input's own class. */
public record Order(long id, String code, java.time.Instant at) {}
