package dev.joingen.support.operator.upsert;

import static org.assertj.core.api.Assertions.assertThat;

import dev.joingen.support.Change;
import dev.joingen.support.metrics.RowCounter;
import java.util.List;
import org.apache.flink.api.common.accumulators.LongCounter;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.api.common.typeutils.base.StringSerializer;
import org.apache.flink.runtime.checkpoint.OperatorSubtaskState;
import org.apache.flink.streaming.util.KeyedOneInputStreamOperatorTestHarness;
import org.apache.flink.types.RowKind;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** Rows are texts whose first letter is their primary key. */
class UpsertMaterializerTest {
    private KeyedOneInputStreamOperatorTestHarness<String, Change<String>, Change<String>> settle;

    private boolean eachAtOnce;

    private void open(boolean transactional, @Nullable OperatorSubtaskState saved) throws Exception {
        settle = new KeyedOneInputStreamOperatorTestHarness<>(
                new UpsertMaterializer<>("output", StringSerializer.INSTANCE, null, transactional, eachAtOnce),
                change -> change.row().substring(0, 1),
                Types.STRING);
        settle.setup(Change.serializer(StringSerializer.INSTANCE));
        if (saved != null) {
            settle.setRestoredCheckpointId(1);
            settle.initializeState(saved);
        }
        settle.open();
    }

    @AfterEach
    void close() throws Exception {
        settle.close();
    }

    private void apply(String... changes) throws Exception {
        for (String change : changes) {
            settle.processElement(
                    change.startsWith("+") ? Change.insert(change.substring(1)) : Change.delete(change.substring(1)),
                    0);
        }
    }

    private OperatorSubtaskState checkpoint(long number) throws Exception {
        settle.prepareSnapshotPreBarrier(number);
        return settle.snapshot(number, 0);
    }

    private List<String> written() {
        List<String> written = settle.extractOutputValues().stream()
                .map(change -> (change.adds() ? "+" : "-") + change.row())
                .toList();
        settle.getOutput().clear();
        return written;
    }

    @Test
    void aRetractionAndItsSuccessorMayComeInEitherOrder() throws Exception {
        open(true, null);
        apply("+a1", "+b1", "+c1");
        checkpoint(1);
        assertThat(written()).containsExactlyInAnyOrder("+a1", "+b1", "+c1");
        apply("-a1", "+a2", "+b2", "-b1", "-c1");
        checkpoint(2);
        assertThat(written()).containsExactlyInAnyOrder("+a2", "+b2", "-c1");
    }

    @Test
    void aKeyIsWrittenOnlyOnceACompleteCheckpointKnowsThatItChanged() throws Exception {
        open(false, null);
        apply("+a1");
        settle.processWatermark(Long.MAX_VALUE);
        checkpoint(1);
        apply("+b1");
        assertThat(written()).isEmpty();
        settle.notifyOfCompletedCheckpoint(1);
        assertThat(written()).containsExactly("+a1");
        settle.endInput();
        assertThat(written()).containsExactly("+b1");
    }

    @Test
    void aKeyIsWrittenAsItWasAtTheBarrierAndNeverBetweenTheHalvesOfAnUpdate() throws Exception {
        open(false, null);
        apply("+a1");
        checkpoint(1);
        apply("-a1", "+a2");
        checkpoint(2);
        apply("-a2");
        settle.notifyOfCompletedCheckpoint(1);
        assertThat(written()).containsExactly("+a1");
        settle.notifyOfCompletedCheckpoint(2);
        assertThat(written()).containsExactly("+a2");
    }

    @Test
    void keysAreWrittenInTheOrderOfTheirChanges() throws Exception {
        open(true, null);
        String[] changes = {"+z1", "+b1", "+q1", "+a1", "+m1", "+c1"};
        apply(changes);
        checkpoint(1);
        assertThat(written()).containsExactly(changes);
    }

    @Test
    void aRestoreWritesWhatItsCheckpointHadYetToWrite() throws Exception {
        open(false, null);
        apply("+a1", "-a1");
        OperatorSubtaskState saved = checkpoint(1);
        apply("+a2");
        settle.close();
        open(false, saved);
        checkpoint(2);
        settle.notifyOfCompletedCheckpoint(2);
        assertThat(written()).containsExactly("-a1");
    }

    @Test
    void theOlderOfTwoRowsWithOneKeyIsCountedUntilItComesBack() throws Exception {
        open(true, null);
        apply("+a1", "+a2");
        checkpoint(1);
        assertThat(written()).containsExactly("+a2");
        LongCounter held = settle.getOperator()
                .getRuntimeContext()
                .getLongCounter(RowCounter.Kind.HELD_BACK.accumulator("output"));
        assertThat(held.getLocalValue()).isOne();
        apply("-a2");
        checkpoint(2);
        assertThat(written()).containsExactly("+a1");
        assertThat(held.getLocalValue()).isZero();
    }

    @Test
    void eachChangeCanBeWrittenAtOnceWithoutADeletionWithinAnUpdate() throws Exception {
        eachAtOnce = true;
        open(true, null);
        apply("+a1", "+b1", "-b1");
        settle.processElement(new Change<>(RowKind.UPDATE_BEFORE, "a1"), 0);
        apply("+a2");
        settle.processElement(new Change<>(RowKind.UPDATE_BEFORE, "a2"), 0);
        apply("+c2");
        assertThat(written()).containsExactly("+a1", "+b1", "-b1", "+a2", "+c2");
        checkpoint(1);
        assertThat(written()).containsExactly("-a2");
    }
}
