package dev.joingen.spec;

import static org.assertj.core.api.Assertions.assertThat;

import dev.joingen.Specs;
import dev.joingen.generate.Generator;
import dev.joingen.relation.CheckedSpec;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Other ways to write the same spec give the same code. */
class SpellingTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '§', textBlock = """
            type: left               | type: LEFT OUTER JOIN
            to: 15m                  | to: 15 minutes
            to: 15m                  | to: PT15M
            from: 0s, to: 15m        | from: 0, to: 0.25h
            from: 0s, to: 15m        | from: -1ms, to: 900001ms, exclusive: both
            id: long not null        | id: BIGINT NOT NULL
            code: string             | code: VARCHAR(20)
            total: decimal(10,2)     | total: NUMERIC( 10, 2 )
            total: decimal(10,2)     | total: {type: decimal(10,2)}
            placed_at: timestamp     | placed_at: TIMESTAMP(3) WITH LOCAL TIME ZONE
            keys: {id: order_id}     | keys: [{id: order_id}]
            time: {field: paid_at}   | time: {<<: [{field: paid_at}, {field: other}]}
            select: [id, paid_at]    | select: [id, paid_at]\\n  sink: print
            """)
    void anotherSpellingGivesTheSameCode(String usual, String other) {
        Generator.Generated generated = Specs.generate(Specs.with(usual, other));
        assertThat(Specs.messages(generated)).isEmpty();
        assertThat(generated.sources()).isEqualTo(Specs.generate(Specs.SOUND).sources());
    }

    @Test
    void aByteOrderMarkAndCrLfChangeNothing() {
        assertThat(Specs.generate("\ufeff" + Specs.SOUND.replace("\n", "\r\n")).sources())
                .isNotEmpty()
                .isEqualTo(Specs.generate(Specs.SOUND).sources());
    }

    @Test
    void piecesCutAtACommaAreJoinedAgain() {
        String spec = Specs.with("{id: order_id}", "{MOD(id, 10): MOD(order_id, 10), code: code}")
                .replace("[id, paid_at]", "[COALESCE(id, 1, 1) AS a, id IN (1, 1) AS b, m, no]")
                .replace("rate: double", "m: map<string, row<a int, b decimal(4,1)>>, no: int");
        CheckedSpec join = Specs.generate(spec).plans().get(0).spec();
        assertThat(join.steps().get(0).keys())
                .extracting(key -> key.right().text())
                .containsExactly("MOD(order_id, 10)", "code");
        assertThat(join.outputs().get(0).columns())
                .extracting(column -> column.name() + " " + column.formula().type())
                .containsExactly("a long", "b boolean", "m map<string,row<a int, b decimal(4,1)>>", "no int");
    }

    @ParameterizedTest
    @CsvSource({"com.acme, com.acme.joins", "io.my-Org.int.3d, io.my_org._int._3d.joins"})
    void anyGroupIdGivesAPackage(String groupId, String packageName) {
        assertThat(Generator.packageFor(groupId)).isEqualTo(packageName);
    }
}
