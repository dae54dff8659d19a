package released;

import java.util.List;

/** What the specs call. */
public final class Functions {
    private Functions() {}

    public static long bucket(Long key, int size, List<String> tags) {
        return key == null ? 0 : key / size + (tags == null ? 0 : tags.size());
    }
}
