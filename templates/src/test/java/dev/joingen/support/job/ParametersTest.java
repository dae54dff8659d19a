package dev.joingen.support.job;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.joingen.support.JobException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ParametersTest {
    private final Parameters parameters =
            new Parameters(Map.of("A", "flag", "B", "${A}$1", "N", "10"), Map.of("A", "env", "E", "env")::get);

    @Test
    void flagsWinOverTheEnvironmentAndThatOverDefaults() {
        assertThat(parameters.text("${A} ${E:x} ${Z:a:b} ${Z:}.")).isEqualTo("flag env a:b .");
    }

    @Test
    void whatIsFilledInStaysText() {
        assertThat(parameters.text("${B} $${A}")).isEqualTo("${A}$1 ${A}");
        assertThat(parameters.unused()).containsExactlyInAnyOrder("A", "N");
    }

    @Test
    void aFileGivesItsContents(@TempDir Path folder) throws IOException {
        Path secret = Files.writeString(folder.resolve("pw"), "s3cret\n");
        assertThat(parameters.text("${file:" + secret + "}")).isEqualTo("s3cret");
    }

    @Test
    void errorsNameTheParameterAndNotItsValue() {
        assertThatThrownBy(() -> parameters.text("${PW}")).hasMessageContaining("--param PW=");
        assertThatThrownBy(() -> parameters.count("${A}")).hasMessage("${A} must be a whole number above 0");
        assertThatThrownBy(() -> parameters.duration("${N}")).hasMessageContaining("with a unit");
        assertThat(parameters.duration("${N}m")).isEqualTo(Duration.ofMinutes(10));
    }

    @Test
    void flagsAreParsedInBothForms() {
        Flags flags =
                Flags.parse("--param", "a=b=c", "--param=d=", "--parallelism=3", "--conf", "x.y=1", "--as-stream");
        assertThat(flags.parameters()).isEqualTo(Map.of("a", "b=c", "d", ""));
        assertThat(flags.options().toMap()).isEqualTo(Map.of("parallelism.default", "3", "x.y", "1"));
        assertThat(flags.asStream()).isTrue();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "--param s3cret",
                "PW=s3cret",
                "--password=s3cret",
                "--parallelism s3cret",
                "--restore",
                "--as-stream=s3cret"
            })
    void aBadFlagIsRefusedWithoutRepeatingItsValue(String line) {
        assertThatThrownBy(() -> Flags.parse(line.split(" ", -1)))
                .isInstanceOf(JobException.class)
                .hasMessageNotContaining("s3cret");
    }
}
