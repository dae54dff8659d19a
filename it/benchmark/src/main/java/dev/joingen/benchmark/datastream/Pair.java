package dev.joingen.benchmark.datastream;

import dev.joingen.benchmark.Checksum;
import java.util.Objects;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.api.common.typeinfo.Types;
import org.jspecify.annotations.Nullable;

/** A result. */
public final class Pair {
    static final TypeInformation<Pair> TYPE = Types.POJO(Pair.class);

    public @Nullable Long id;
    public @Nullable String note;
    public @Nullable Long rightId;
    public @Nullable Integer amount;
    public @Nullable String rightNote;
    public long windowEnd;
    public boolean retracted;

    static Pair of(@Nullable Item left, @Nullable Item right, long windowEnd) {
        Pair pair = new Pair();
        if (left != null) {
            pair.id = left.id;
            pair.note = left.note;
        }
        if (right != null) {
            pair.rightId = right.id;
            pair.amount = right.amount;
            pair.rightNote = right.note;
        }
        pair.windowEnd = windowEnd;
        return pair;
    }

    static Pair retraction(Item left, @Nullable Item right) {
        Pair pair = of(left, right, 0);
        pair.retracted = true;
        return pair;
    }

    long hash() {
        return (retracted ? -1 : 1) * Checksum.of(id, note, rightId, amount, windowEnd + Objects.hashCode(rightNote));
    }
}
