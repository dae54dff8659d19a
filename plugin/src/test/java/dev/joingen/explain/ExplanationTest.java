package dev.joingen.explain;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.joingen.Specs;
import dev.joingen.generate.Generator;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ExplanationTest {
    private static Explanation explain(String spec, String rates) {
        Generator.Generated generated = Specs.generate(spec);
        assertThat(generated.errors()).as(Specs.messages(generated)).isZero();
        return new Explanation(generated.plans().get(0), Rates.parse(rates, 20, generated.plans()));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            interval: {from: -1m, to: 15m}                              | for up to 15m 5s of event time     | for up to 1m 5s of event time
            window: {type: tumbling, size: 1h}                          | 5s past the window's end           | at least 5s past the end of its first window
            window: {type: sliding, size: 1h, slide: 5m}                | for each of its windows            | orders: 3,605 rows
            window: {type: sliding, size: 1h, slide: 5m};strategy: sql  | sql, because the spec asks for it  | orders: 21,630 rows
            window: {type: cumulative, size: 1h, step: 30m}             | also run on cogroup, union or sql  | no row is ever retracted
            window: {type: session, gap: 1m}                            | until its session closes           | orders: at least 65 rows
            temporal: {}                                                | a key's newest stays for ever      | A late version is reported and still kept
            lookup: {}                                                  | the only one that can run this     | No row is ever late
            unbounded: {ttl: {orders: 1d, payments: forever}}           | is taken back when a partner comes | more every day
            """)
    void eachBoundIsToldAndDrawn(String bound, String words, String moreWords) {
        Explanation explanation = explain(
                Specs.with("interval: {from: 0s, to: 15m}", bound.replace(";", "\n  ")), "orders=60/m,payments=1/s");
        assertThat(explanation.text().replaceAll("\\s+", " ")).contains(words, moreWords);
        assertThat(Pattern.compile(" c?x=\"(-?\\d+)\"")
                        .matcher(Page.of(List.of(explanation)))
                        .results()
                        .map(x -> Integer.parseInt(x.group(1))))
                .hasSizeGreaterThan(10)
                .allMatch(x -> x >= 0 && x < 700);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            ''                             | time goes on without it.
            dedupe: {by: [id], within: 1h} | time goes on without a partition of it, but not without all.
            """)
    void anIdleInputIsWaitedForIfItHasADedupe(String dedupe, String words) {
        assertThat(explain(Specs.with("delay: 5s}", "delay: 5s, idle: 1m}\n    " + dedupe), null)
                        .text()
                        .replaceAll("\\s+", " "))
                .contains(words);
    }

    @Test
    void theSpecsTextStaysTextAndALoginIsLeftOut() {
        String spec = "description: <script>x</script>\n"
                + Specs.SOUND
                        .replace("payments:", "<i>p:")
                        .replace("right: payments", "right: <i>p")
                        .replace("orders.csv", "'s3://key@bucket/<b>.csv'");
        assertThat(Page.of(List.of(explain(spec, null))))
                .contains("&lt;script&gt;", "&lt;i&gt;p", "s3://bucket/&lt;b&gt;")
                .doesNotContain("<script", "<i>", "<b>", "key@");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            order=5/s | did you mean 'orders'?
            orders=5  | 'orders=5' is no rate
            """)
    void aWrongRateIsRefused(String rates, String words) {
        assertThatThrownBy(() -> explain(Specs.SOUND, rates)).hasMessageContaining(words);
    }
}
