package gallery;

import java.time.Instant;

public record Login(String user, String address, Instant at) {}
