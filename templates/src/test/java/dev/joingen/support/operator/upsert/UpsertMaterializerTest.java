package dev.joingen.support.operator.upsert;

import static org.assertj.core.api.Assertions.assertThat;

import dev.joingen.support.Change;
import dev.joingen.support.connector.SinkKeys;
import dev.joingen.support.connector.Upserts;
import dev.joingen.support.format.RowShape;
import dev.joingen.support.format.Scalars;
import dev.joingen.support.metrics.RowCounter;
import dev.joingen.support.operator.Keyed;
import dev.joingen.support.operator.changelog.LoadSignal;
import dev.joingen.support.state.BufferSize;
import java.util.EnumSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.apache.flink.api.common.accumulators.LongCounter;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.api.common.typeutils.base.StringSerializer;
import org.apache.flink.runtime.checkpoint.OperatorSubtaskState;
import org.apache.flink.streaming.util.KeyedOneInputStreamOperatorTestHarness;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Rows are texts whose first letter is their primary key. */
class UpsertMaterializerTest {
    private KeyedOneInputStreamOperatorTestHarness<String, Keyed<String, Change<String>>, Change<String>> settle;
    private final Set<UpsertMaterializer.Trait> traits = EnumSet.noneOf(UpsertMaterializer.Trait.class);
    private int revision = 1;

    private static RowShape<String> shape() {
        RowShape<String> shape =
                new RowShape<>(values -> values.<String>get(0) + Objects.toString(values.<String>get(1), ""));
        shape.add("key", Scalars.STRING, row -> row.substring(0, 1)).primaryKey();
        shape.add("value", Scalars.STRING, row -> row.substring(1));
        return shape;
    }

    private void open(boolean transactional, @Nullable OperatorSubtaskState saved) throws Exception {
        settle = new KeyedOneInputStreamOperatorTestHarness<>(
                new UpsertMaterializer<>(
                        new Upserts.Target("output", "topic", transactional),
                        StringSerializer.INSTANCE,
                        UpsertMaterializerTest::shape,
                        null,
                        traits,
                        revision,
                        BufferSize.of(1 << 20)),
                Keyed::key,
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
            String row = change.substring(1);
            settle.processElement(
                    new Keyed<>(
                            new SinkKeys<>(UpsertMaterializerTest::shape).of(row),
                            change.startsWith("+") ? Change.insert(row) : Change.delete(row)),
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
        traits.add(UpsertMaterializer.Trait.EACH_AT_ONCE);
        open(true, null);
        settle.setProcessingTime(250);
        apply("+a1", "+b1", "-b1", "-a1", "+a2", "-a2", "+c2");
        assertThat(written()).containsExactly("+a1", "+b1", "+a2", "+c2");
        settle.setProcessingTime(500);
        settle.setProcessingTime(750);
        assertThat(written()).containsExactlyInAnyOrder("-b1", "-a2");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aRowThatHasNotChangedIsNotWrittenAgain(boolean hasUniqueKey) throws Exception {
        if (hasUniqueKey) {
            traits.add(UpsertMaterializer.Trait.UNIQUE_KEY);
        }
        open(true, null);
        apply("+a1", "+b1");
        checkpoint(1);
        assertThat(written()).containsExactly("+a1", "+b1");
        apply("-a1", "+a2", "+a1", "-a2", "+b2", "-b1");
        checkpoint(2);
        assertThat(written()).containsExactly("+b2");
    }

    @Test
    void nothingIsWrittenAtABarrierBeforeWhichAJoinHadWorkLeft() throws Exception {
        traits.add(UpsertMaterializer.Trait.SIGNALS_LOAD);
        open(true, null);
        apply("+a1");
        checkpoint(1);
        apply("-a1", "+a2");
        settle.processWatermark(LoadSignal.beforeBarrier(2, false));
        checkpoint(2);
        assertThat(written()).isEmpty();
        apply("-a2", "+a3");
        settle.processWatermark(LoadSignal.beforeBarrier(3, true));
        checkpoint(3);
        assertThat(written()).containsExactly("+a3");
    }

    @Test
    void aRebuildWritesOnlyTheDifferenceThoughItIsRestarted() throws Exception {
        traits.add(UpsertMaterializer.Trait.SIGNALS_LOAD);
        open(true, null);
        apply("+a1", "+b1", "+c1");
        settle.processWatermark(LoadSignal.LOADED);
        OperatorSubtaskState saved = checkpoint(1);
        assertThat(written()).hasSize(3);
        settle.close();
        revision = 2;
        open(true, saved);
        apply("+a1", "+b2");
        saved = checkpoint(2);
        assertThat(written()).isEmpty();
        settle.close();
        open(true, saved);
        apply("+d1", "+e1", "-e1");
        settle.processWatermark(LoadSignal.LOADED);
        checkpoint(3);
        assertThat(written()).containsExactlyInAnyOrder("+b2", "+d1", "-c");
    }
}
