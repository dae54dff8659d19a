package dev.joingen.support.format.cdc;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.joingen.support.Bytes;
import dev.joingen.support.Change;
import dev.joingen.support.Event;
import dev.joingen.support.format.BadValue;
import dev.joingen.support.format.ChangeFormat;
import dev.joingen.support.format.Column;
import dev.joingen.support.format.Conventions;
import dev.joingen.support.format.Metadata;
import dev.joingen.support.format.RowShape;
import dev.joingen.support.format.Scalars;
import dev.joingen.support.input.Input;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.apache.flink.streaming.api.operators.KeyedProcessOperator;
import org.apache.flink.streaming.util.KeyedOneInputStreamOperatorTestHarness;
import org.apache.flink.types.RowKind;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Events in the forms that Canal's source and the manuals of Maxwell and Debezium give them. */
class CdcFormatsTest {
    private static final String CANAL = "{'database':'shop','table':'items','es':5000,'isDdl':false,";
    private static final String MAXWELL = "{'database':'shop','table':'items','ts':5,";
    private static final String DEBEZIUM = "{'source':{'db':'shop','schema':'public','table':'items','ts_ms':5000},";

    /** A row is its id, its value and what else is asked for, as one text. */
    private static RowShape<Event> shape(boolean keyed, Consumer<RowShape<Event>> third) {
        RowShape<Event> shape = new RowShape<>(
                values -> new Event(values.<Integer>get(0), values.<String>get(1) + " " + values.<Object>get(2), 0));
        Column<Event, Integer> id = shape.add("id", Scalars.INT, Event::id);
        if (keyed) {
            id.primaryKey();
        }
        shape.add(
                "v",
                Scalars.STRING,
                row -> row.key().startsWith("null ") ? null : row.key().split(" ", 2)[0]);
        third.accept(shape);
        return shape;
    }

    private record Rows(boolean keyed) implements Input<Event> {
        @Override
        public String name() {
            return "rows";
        }

        @Override
        public TypeInformation<Event> type() {
            return new Event.Side("rows").type();
        }

        @Override
        public TypeSerializer<Event> serializer() {
            return Event.SERIALIZER;
        }

        @Override
        public List<Object> primaryKey(Event row) {
            return keyed ? List.of(row.id()) : List.of();
        }
    }

    private static String read(
            ChangeFormat format, boolean keyed, Consumer<RowShape<Event>> third, @Nullable String event)
            throws IOException {
        try {
            ChangeFormat.Reader<Event> reader =
                    format.reader(shape(keyed, third), new Rows(keyed), Conventions.STANDARD);
            Stream<String> changes = reader
                    .read(
                            "{\"id\":1}".getBytes(UTF_8),
                            event == null
                                    ? null
                                    : event.replace('\'', '"')
                                            .replace('~', '\'')
                                            .getBytes(UTF_8),
                            Map.of())
                    .stream()
                    .map(change -> change.kind().shortString() + " "
                            + change.row().id() + " " + change.row().key()
                            + (change.at() == null || change.adds()
                                    ? ""
                                    : " at " + change.at().toEpochMilli()));
            return Stream.concat(changes, reader.takeFaults().stream()).collect(joining(", "));
        } catch (BadValue e) {
            return e.getMessage();
        }
    }

    private static String read(ChangeFormat format, boolean keyed, @Nullable String event) throws IOException {
        return read(
                format,
                keyed,
                shape -> shape.add("op", Scalars.STRING, row -> null).metadata(Metadata.OP),
                event);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', emptyValue = "", textBlock = """
            true  | 'type':'INSERT','data':[{'id':'1','v':'a'},{'id':'2','v':null}],'old':null} | +I 1 a insert, +I 2 null insert
            true  | 'type':'UPDATE','data':[{'id':'1','v':'b'}],'old':[{'v':'a'}]}             | +U 1 b update
            true  | 'type':'UPDATE','data':[{'id':'2','v':'b'}],'old':[{'id':'1'}]}            | -U 1 b update at 5000, +U 2 b update
            false | 'type':'UPDATE','data':[{'id':'1','v':'b'}],'old':[{'v':null}]}            | -U 1 null update, +U 1 b update
            true  | 'type':'DELETE','data':[{'id':'1','v':'a'}]}                               | -D 1 a delete at 5000
            true  | 'type':'QUERY','data':null,'sql':'INSERT INTO items VALUES (1)'}           | ``
            true  | 'type':'TRUNCATE','data':null}                                             | a join cannot apply the truncation of a table
            true  | 'type':'INSERT','data':[{'id':'1'},{'id':'x'}]}                            | +I 1 null insert, row 2 of its data: id: 'x' is not an int
            true  | 'type':'XACOMMIT','data':null}                                             | ``
            false | 'type':'UPDATE','data':[{'id':'1','v':'b'}],'old':null}                    | row 1 of its data: the update has no old values, so the row that it replaces is not known; give the input a primary_key
            true  | 'type':'UPDATE','data':[{'id':'2','v':'a'},{'id':'1','v':'b'}],'old':[{'id':'1'},{'id':'2'}]} | -U 1 a update at 5000, +U 2 a update, +U 1 b update
            true  | 'type':'INSERT','data':[{'id':'1','v':'2'}],'mysqlType':{'v':'enum(~a~,~b~~s~)'},'sqlType':{'v':4}} | +I 1 b's insert
            true  | 'type':'INSERT','data':[{'id':'1','v':'5'}],'mysqlType':{'v':'set(~a~,~b~,~c~)'},'sqlType':{'v':-7}} | +I 1 a,c insert
            true  | 'type':'insert','data':{'id':1}}                                           | type: 'insert' is not a type of Canal's, which are INSERT, UPDATE and DELETE
            """)
    void canal(boolean keyed, String rest, String changes) throws IOException {
        assertThat(read(new CanalJson(), keyed, CANAL + rest)).isEqualTo(changes);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', emptyValue = "", textBlock = """
            true  | 'type':'bootstrap-start','data':{}}                        | ``
            true  | 'type':'bootstrap-insert','data':{'id':1,'v':'a'}}         | +I 1 a insert
            false | 'type':'bootstrap-insert','data':{'id':1,'v':'a'}}         | a bootstrap repeats rows that may have been read already; give the input a primary_key
            true  | 'type':'table-alter','old':{},'def':{}}                    | ``
            false | 'type':'update','data':{'id':1,'v':'b'},'old':{'v':'a'}}   | -U 1 a update, +U 1 b update
            false | 'type':'update','data':{'id':1,'v':'b'},'old':{'id':'x'}}  | before the update, id: 'x' is not an int
            true  | 'type':'delete','data':{'id':1}}                           | -D 1 null delete at 5000
            true  | 'type':'delete'}                                           | it has no row
            true  | 'op':'c'}                                                  | it is not a change event, which is an object with a type
            """)
    void maxwell(boolean keyed, String rest, String changes) throws IOException {
        assertThat(read(new MaxwellJson(), keyed, MAXWELL + rest)).isEqualTo(changes);
    }

    @Test
    void canalsBytesAreCharactersAndMaxwellsAreBase64() throws IOException {
        Consumer<RowShape<Event>> bytes = shape -> shape.add("b", Scalars.BYTES, row -> null);
        String expected = "+I 1 null " + Bytes.of(new byte[] {0, -1});

        assertThat(read(
                        new CanalJson(),
                        true,
                        bytes,
                        CANAL + "'type':'INSERT','data':[{'id':'1','b':'\\u0000\\u00ff'}]}"))
                .isEqualTo(expected);
        assertThat(read(new MaxwellJson(), true, bytes, MAXWELL + "'type':'insert','data':{'id':1,'b':'AP8='}}"))
                .isEqualTo(expected);
    }

    @Test
    void aZeroDateIsNull() throws IOException {
        Consumer<RowShape<Event>> time = shape -> shape.add("t", Scalars.TIMESTAMP, row -> null);

        assertThat(read(
                        new MaxwellJson(),
                        true,
                        time,
                        MAXWELL + "'type':'insert','data':{'id':1,'t':'0000-00-00 00:00:00'}}"))
                .isEqualTo("+I 1 null null");
    }

    @ParameterizedTest
    @CsvSource({
        "items, true, true",
        "shop.items, true, true",
        "public.items, false, true",
        "shop.public.items, false, true",
        "other.items, false, false",
        "old_items, false, false"
    })
    void aTableIsChosenBeforeItsFieldsAreLookedAt(String table, boolean inMySql, boolean inPostgres)
            throws IOException {
        Consumer<RowShape<Event>> name =
                shape -> shape.add("of", Scalars.STRING, row -> null).metadata(Metadata.TABLE);
        for (String id : List.of("1", "'x'")) {
            String taken = id.equals("1") ? "+I 1 null items" : "'x' is not an int";
            List<String> mySql = List.of(
                    read(
                            new CanalJson().table(table),
                            true,
                            name,
                            CANAL + "'type':'INSERT','data':[{'id':" + id + "}]}"),
                    read(
                            new MaxwellJson().table(table),
                            true,
                            name,
                            MAXWELL + "'type':'insert','data':{'id':" + id + "}}"));
            String postgres =
                    read(new DebeziumJson().table(table), true, name, DEBEZIUM + "'op':'c','after':{'id':" + id + "}}");

            assertThat(mySql).allMatch(changes -> inMySql ? changes.endsWith(taken) : changes.isEmpty());
            assertThat(postgres).matches(changes -> inPostgres ? changes.endsWith(taken) : changes.isEmpty());
        }
    }

    @Test
    void aTombstoneCouldBeAnotherTablesAndSoDeletesNothing() throws IOException {
        assertThat(read(new DebeziumJson(), true, null)).startsWith("-D 1");
        assertThat(read(new DebeziumJson().table("items"), true, null)).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', emptyValue = "", textBlock = """
            insert | 'op':'r','after':{'id':1,'v':'a'}}                  | +I 1 a insert
            insert | 'op':'d','before':null}                             | ``
            insert | 'op':'t'}                                           | ``
            update | 'op':'u','before':null,'after':{'id':1,'v':'b'}}    | +I 1 b update
            update | 'op':'u','before':{'id':'x'},'after':{'id':1}}      | +I 1 null update
            delete | 'op':'d','before':{'id':1,'v':'a'}}                 | +I 1 a delete
            delete | 'op':'d','before':null}                             | the event has no before; have the table log its old rows
            """)
    void eventsAreTheRowsOfTheChosenChanges(String kind, String rest, String changes) throws IOException {
        assertThat(read(new DebeziumJson().events(kind), false, DEBEZIUM + rest))
                .isEqualTo(changes);
    }

    @Test
    void aBinlogsEventsAreToo() throws IOException {
        ChangeFormat format = new MaxwellJson().events("update", "delete");

        assertThat(read(format, false, MAXWELL + "'type':'insert','data':{'id':1}}"))
                .isEmpty();
        assertThat(read(format, false, MAXWELL + "'type':'update','data':{'id':1,'v':'b'},'old':{'v':'a'}}"))
                .isEqualTo("+I 1 b update");
        assertThat(read(format, false, MAXWELL + "'type':'delete','data':{'id':1,'v':'b'}}"))
                .isEqualTo("+I 1 b delete");
    }

    @Test
    void aFieldCanComeFromTheRowBeforeAnUpdate() throws IOException {
        Consumer<RowShape<Event>> was =
                shape -> shape.add("was", Scalars.STRING, row -> null).from("before.v");
        assertThat(List.of(
                        read(
                                new DebeziumJson(),
                                true,
                                was,
                                DEBEZIUM + "'op':'u','before':{'id':1,'v':'a'},'after':{'id':1,'v':'b'}}"),
                        read(
                                new CanalJson(),
                                true,
                                was,
                                CANAL + "'type':'UPDATE','data':[{'id':'1','v':'b'}],'old':[{'v':'a'}]}"),
                        read(
                                new MaxwellJson(),
                                true,
                                was,
                                MAXWELL + "'type':'update','data':{'id':1,'v':'b'},'old':{'v':'a'}}")))
                .containsOnly("+U 1 b a");
        assertThat(read(
                        new MaxwellJson(),
                        true,
                        was,
                        MAXWELL + "'type':'update','data':{'id':1,'v':'b'},'old':{'other':1}}"))
                .isEqualTo("+U 1 b b");
        assertThat(read(new MaxwellJson(), true, was, MAXWELL + "'type':'insert','data':{'id':1,'v':'b'}}"))
                .isEqualTo("+I 1 b null");
        assertThat(read(new DebeziumJson(), true, was, DEBEZIUM + "'op':'u','before':null,'after':{'id':1,'v':'b'}}"))
                .contains("the update has no before");
    }

    @Test
    void withoutAPrimaryKeyADeletionMustHaveItsWholeRow() throws IOException {
        assertThat(List.of(
                        read(new DebeziumJson(), false, DEBEZIUM + "'op':'d','before':{'id':1,'v':null}}"),
                        read(new MaxwellJson(), false, MAXWELL + "'type':'delete','data':{'id':1}}")))
                .allMatch(error -> error.startsWith("the deletion has only the row's key"));
        ChangeFormat.Reader<Event> reader = new DebeziumJson()
                .reader(
                        shape(
                                false,
                                shape -> shape.add("op", Scalars.STRING, row -> null)
                                        .metadata(Metadata.OP)),
                        new Rows(false),
                        Conventions.STANDARD);
        assertThat(reader.read(null, "{\"op\":\"c\",\"after\":{\"id\":1}}".getBytes(UTF_8), Map.of()))
                .hasSize(1);
        assertThat(reader.read(null, "{\"op\":\"d\",\"before\":{\"id\":1}}".getBytes(UTF_8), Map.of()))
                .as("the deletion of a row that had nothing else")
                .hasSize(1);
    }

    /** Key 1's own partition has a, b and later c. Another has the update that takes b away from it. */
    @ParameterizedTest
    @CsvSource({"0, true", "1, true", "2, true", "3, true", "0, false", "1, false", "2, false"})
    @SuppressWarnings("try")
    void aMoveToAnotherKeyMayBeReadAtAnyTime(int place, boolean keyIsTakenAgain) throws Exception {
        List<Change<Event>> changes =
                new ArrayList<>(List.of(change(RowKind.INSERT, "a", 5), change(RowKind.UPDATE_AFTER, "b", 5)));
        if (keyIsTakenAgain) {
            changes.add(change(RowKind.INSERT, "c", 6));
        }
        changes.add(place, change(RowKind.UPDATE_BEFORE, "b", 5));
        try (var harness = new KeyedOneInputStreamOperatorTestHarness<String, Change<Event>, Change<Event>>(
                new KeyedProcessOperator<>(new KeyMoves<>(new Rows(true), () -> shape(true, shape -> {}))),
                change -> "1",
                Types.STRING)) {
            harness.setup(Change.serializer(Event.SERIALIZER));
            harness.open();
            for (Change<Event> change : changes) {
                harness.processElement(change, 0);
            }
            Change<Event> last = harness.extractOutputValues()
                    .get(harness.extractOutputValues().size() - 1);
            assertThat(last.adds() ? last.row().key() : "gone").isEqualTo(keyIsTakenAgain ? "c" : "gone");
        }
    }

    private static Change<Event> change(RowKind kind, String value, int second) {
        return new Change<>(kind, new Event(1, value, 0), Instant.ofEpochSecond(second));
    }
}
