package dev.joingen.support.state;

import dev.joingen.support.serial.RowSerializer;
import dev.joingen.support.serial.UnreadableStateException;
import java.util.List;
import org.apache.flink.api.common.state.ListState;
import org.apache.flink.api.common.state.ListStateDescriptor;
import org.apache.flink.api.common.state.OperatorStateStore;
import org.apache.flink.api.common.typeutils.base.StringSerializer;

/** Refuses a restore in which the fields have changed by which stored rows are found. A retraction would no longer find its row. */
public final class FixedFields {
    private FixedFields() {}

    /**
     * Compares the fields with those in the operator's state, and saves them there.
     *
     * @param position tells one side of the operator from the other
     * @param owner whose rows they are, for the message
     */
    public static void require(OperatorStateStore state, String position, String owner, RowSerializer<?> rows)
            throws Exception {
        ListState<String> saved =
                state.getListState(new ListStateDescriptor<>(position + " fields", StringSerializer.INSTANCE));
        String fields = String.join(", ", rows.layout());
        for (String before : saved.get()) {
            if (!before.equals(fields)) {
                throw new UnreadableStateException("the rows of " + owner + " are found by their fields, which were "
                        + before + ", and are now " + fields);
            }
        }
        saved.update(List.of(fields));
    }
}
