package dev.joingen.support.format;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.joingen.support.format.csv.CsvDecoder;
import dev.joingen.support.format.csv.CsvOptions;
import dev.joingen.support.format.json.JsonDecoder;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Files as people save them give the clean file's rows, or a message that names the cause. */
class DecoderTest {
    private static final CsvOptions DETECT = new CsvOptions(null, null, true, List.of());
    private static final List<String> CLEAN = List.of("1 Zoë 1.50", "2 null 20.00");

    private static RowShape<String> shape() {
        RowShape<String> shape = new RowShape<>(
                values -> values.<Object>get(0) + " " + values.<Object>get(1) + " " + values.<Object>get(2));
        shape.add("order_id", Scalars.INT, row -> null).notNull();
        shape.add("name", Scalars.STRING, row -> null);
        shape.add("price", Scalars.decimal(6, 2), row -> null);
        return shape;
    }

    private static List<String> csv(String text) throws IOException {
        return csv(text.getBytes(UTF_8), DETECT);
    }

    private static List<String> csv(byte[] bytes, CsvOptions options) throws IOException {
        return all(new CsvDecoder<>(
                new Text("f", new ByteArrayInputStream(bytes), null), shape(), options, Conventions.STANDARD));
    }

    private static List<String> json(String text) throws IOException {
        Text file =
                new Text("f", new ByteArrayInputStream(text.replace('\'', '"').getBytes(UTF_8)), null);
        return all(JsonDecoder.of(file, shape(), Conventions.STANDARD));
    }

    private static List<String> all(Decoder<String> decoder) throws IOException {
        List<String> rows = new ArrayList<>();
        try (decoder) {
            for (Decoded<String> next = decoder.next(); next != null; next = decoder.next()) {
                rows.add(next.row() != null ? next.row() : next.line() + ": " + next.error());
            }
        }
        return rows;
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "order_id,name,price\n1,Zoë,1.5\n2,,20",
                "\ufefforder_id,name,price\r\n1,Zoë,1.5\r\n2,,20\r\n",
                "order_id,name,price\r1,Zoë,1.5\r2,,20\r",
                "order_id;name;price\n1;Zoë;1,5\n2;;20,00\n",
                "order_id\tname\tprice\n1\tZoë\t1.5\n2\t\t20\n",
                "\"order_id\";\"name\";\"price\"\n\"1\";\"Zoë\";\"1,50\"\n\"2\";\"\";\"20\"\n",
                "order_id,name,price\n1,Zoë,\"1,5\"\n2,,20\n",
                "Orders in May\n\n Order ID ,NAME,Price\n1,Zoë,1.5\n,,\n\n2,,20\n",
                "note,price,name,order_id\n\"two\nlines\",1.5,Zoë,1\nx,20,,2.0\n",
                "order_id,name,price,\n1,Zoë,1.5,\n2,,20,,\n",
                "order_id, name, price\n1, Zoë, 1.5\n2, , 20\n",
                "\"order_id\", \"name\", \"price\"\n1, \"Zoë\", 1.5\n2, \"\", 20\n"
            })
    void csvVariantsGiveTheCleanRows(String text) throws IOException {
        assertThat(csv(text)).isEqualTo(CLEAN);
    }

    @ParameterizedTest
    @ValueSource(strings = {"UTF-16", "UTF-16LE", "UTF-16BE", "x-UTF-16LE-BOM"})
    void utf16IsDetected(String encoding) throws IOException {
        assertThat(csv("order_id,name,price\n1,Zoë,1.5\n2,,20".getBytes(encoding), DETECT))
                .isEqualTo(CLEAN);
    }

    @Test
    void withoutAHeaderColumnsAreTakenInOrder() throws IOException {
        assertThat(csv("1|Zoë|1.5\n2|NA|20".getBytes(UTF_8), new CsvOptions(null, null, false, List.of("NA"))))
                .isEqualTo(CLEAN);
    }

    @Test
    void anEmptyFileHasNoRows() throws IOException {
        assertThat(csv("")).isEmpty();
        assertThat(csv("order_id,name,price\n")).isEmpty();
        assertThat(json("")).isEmpty();
        assertThat(json("[]")).isEmpty();
    }

    @Test
    void badCsvRowsAreNamedByTheirLine() throws IOException {
        assertThat(
                        csv(
                                "order_id,name,price\n1,\"a\nb\",cheap\n,x,1\n3,x\n4,x,1,5\n5.5,x,1\n6,x,12345.5\n7,x,1e999999999"))
                .containsExactly(
                        "2: price: 'cheap' is not a decimal(6,2)",
                        "4: order_id: it has no value, but is declared not null",
                        "5: the row has 2 cells, but the header has 3",
                        "6: the row has 4 cells, but the header has 3",
                        "7: order_id: '5.5' is not an int",
                        "8: price: '12345.5' is not a decimal(6,2)",
                        "9: price: '1e999999999' is not a decimal(6,2)");
    }

    @Test
    void aNumberThatCanBeReadInTwoWaysIsRefused() throws IOException {
        assertThat(csv("order_id;name;price\n1;x;1.234").get(0)).contains("could be a fraction or thousands");
        assertThat(csv("order_id;name;price\n1;x;1,5\n2;x;1.234").get(1)).contains("not a number with a decimal comma");
        assertThat(csv("order_id,name,price\n1,x,\"1,234\"").get(0)).contains("not a number with a decimal point");
    }

    @Test
    void bytesOfAnotherEncodingAreRefused() throws IOException {
        assertThat(csv("order_id,name,price\n1,Zoë,1.5\n2,,20".getBytes(StandardCharsets.ISO_8859_1), DETECT))
                .satisfiesExactly(
                        row -> assertThat(row).startsWith("2: it is not valid UTF-8; set encoding"),
                        row -> assertThat(row).isEqualTo(CLEAN.get(1)));
    }

    @Test
    void aFileWhoseRowsCannotBeFoundFails() {
        assertThatThrownBy(() -> csv("order_id,name,cost\n1,x,2"))
                .hasMessageStartingWith("f:1: the header has no column 'price'");
        assertThatThrownBy(() -> csv("order_id,name,price,price\n"))
                .hasMessageContaining("more than one column 'price'");
        assertThatThrownBy(() -> csv("order_id,name,price\n1,x,2\n2,\"x,3\n3,y,4\n"))
                .hasMessageStartingWith("f:3: not valid CSV");
        assertThatThrownBy(() -> json("[{'order_id': 1},\n{'order_id' 2}]"))
                .hasMessageStartingWith("f:2: not valid JSON");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{'order_id':1,'name':'Zoë','price':1.5}\n{'order_id':2,'name':null,'price':20}",
                "\ufeff{'order_id':1,'name':'Zoë','price':'1.5','more':[{}]}\r\n\r\n{'price':2e1,'order_id':'2'}\r\n",
                "[{'order_id':1,'name':'Zoë','price':1.5},\n {'order_id':2,'price':20}]",
                "{\n  'order_id': 1, 'name': 'Zoë', 'price': 1.5\n}\n{\n  'order_id': 2, 'price': 20\n}\n"
            })
    void jsonVariantsGiveTheCleanRows(String text) throws IOException {
        assertThat(json(text)).isEqualTo(CLEAN);
    }

    @Test
    void aBrokenJsonLineSpoilsNoOther() throws IOException {
        assertThat(json("{'order_id':1,\n7\n{'order_id':1,'order_id':2}\n{'order_id':3} x\n{'order_id':4}"))
                .satisfiesExactly(
                        row -> assertThat(row).startsWith("1: not valid JSON"),
                        row -> assertThat(row).isEqualTo("2: '7' is not a JSON object"),
                        row -> assertThat(row).contains("3: not valid JSON: Duplicate field"),
                        row -> assertThat(row).startsWith("4: not valid JSON"),
                        row -> assertThat(row).isEqualTo("4 null null"));
    }

    @Test
    void aLineBeyondTheLimitIsRejectedAndTheNextIsRead() throws IOException {
        assertThat(json("{'name':'" + "x".repeat(Text.LONGEST_RECORD) + "'}\n{'order_id':4}"))
                .containsExactly("1: the line has more than 16777216 characters", "4 null null");
    }

    @Test
    void onlyTheSpaceThatTheHeaderHasIsDroppedAndOnlyUnlessTrimIsFalse() throws IOException {
        String text = "order_id, name, price\n1,  Zoë, 1";
        assertThat(csv(text)).containsExactly("1  Zoë 1.00");
        assertThat(csv(text.getBytes(UTF_8), new CsvOptions(null, null, true, List.of(), false)))
                .containsExactly("1   Zoë 1.00");
    }

    @ParameterizedTest
    @ValueSource(strings = {"1,234.50", "1.234,50", "1 234,5", "1\u202f234,50", "1'234.50"})
    void thousandsMayBeInGroups(String price) throws IOException {
        assertThat(csv("order_id;name;price\n1.000.000;x;" + price)).containsExactly("1000000 x 1234.50");
    }

    @ParameterizedTest
    @ValueSource(strings = {"2026/01/31", "2026.1.31", "31.01.2026", "31 Jan 2026", "31-JAN-2026", "January 31, 2026"})
    void aDateMayHaveAnySpellingThatMeansOneDay(String day) {
        assertThat(Scalars.DATE.read(day, Conventions.STANDARD)).isEqualTo("2026-01-31");
        assertThat(Scalars.TIMESTAMP.read(day + " 9:05:07", Conventions.STANDARD))
                .isEqualTo("2026-01-31T09:05:07Z");
    }

    @ParameterizedTest
    @ValueSource(strings = {"01/02/2026", "31/01/2026", "31.01.26", "30.02.2026", "31 Jen 2026"})
    void anyOtherIsRefused(String day) {
        assertThatThrownBy(() -> Scalars.DATE.read(day, Conventions.STANDARD)).hasMessageContaining("is not a date");
    }
}
