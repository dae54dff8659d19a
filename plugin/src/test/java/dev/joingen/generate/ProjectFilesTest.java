package dev.joingen.generate;

import static org.assertj.core.api.Assertions.assertThat;

import dev.joingen.Specs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Specs that take parts from other files and from classes. */
class ProjectFilesTest {
    private static final String JOIN = "  b: {fields: {id: long}}\njoin: {left: a, right: b, keys: [id], lookup: {}}\n";

    @TempDir
    Path project;

    private void write(String path, String text) throws IOException {
        Files.createDirectories(project.resolve(path).getParent());
        Files.writeString(project.resolve(path), text);
    }

    private Generator.Generated generate(String input, String more) throws IOException {
        write("joins/spec.yaml", "inputs:\n  a: " + input + "\n" + JOIN + more);
        try (ProjectFiles files = new ProjectFiles(project, List.of(project.resolve("java")), List.of())) {
            return new Generator("p", "test").generate(SpecFolder.read(project.resolve("joins"), project), null, files);
        }
    }

    private List<String> fields(String input) throws IOException {
        Generator.Generated generated = generate(input, "");
        assertThat(generated.diagnostics()).as(Specs.messages(generated)).isEmpty();
        return generated.plans().get(0).spec().inputs().get(0).fields().stream()
                .map(field -> field.name() + " " + field.type() + (field.nullable() ? "" : "!"))
                .toList();
    }

    @Test
    void aUsedFileGivesItsKeysAndIsNoSpec() throws IOException {
        write("joins/parts/a.yaml", "use: base.yaml\nfields: {id: long, v: int}");
        write("joins/parts/base.yaml", "fields: {other: int}\nfilter: v > 0");
        assertThat(fields("{use: parts/a.yaml}")).containsExactly("id long", "v int");
        assertThat(Specs.messages(generate("{use: parts/a.yaml, fields: {id: long}}", "")))
                .startsWith("joins/parts/base.yaml:2:9: a has no field 'v'");
        write("joins/parts/base.yaml", "use: a.yaml");
        assertThat(Specs.messages(generate("{use: parts/a.yaml}", ""))).contains("in a circle");
    }

    @Test
    void anAvroSchemaGivesFields() throws IOException {
        String schema = """
                {"type":"record","name":"A","fields":[
                \t{"name":"id","type":"long"},
                \t{"name":"at","type":["null",{"type":"long","logicalType":"timestamp-micros"}],"default":null},
                \t{"name":"sum","type":{"type":"bytes","logicalType":"decimal","precision":9,"scale":2}},
                \t{"name":"kind","type":{"type":"enum","name":"x.Kind","symbols":["A"]}},
                \t{"name":"parts","type":{"type":"array","items":{"type":"record","name":"P","fields":[{"name":"k","type":"Kind"}]}}},
                \t{"name":"byName","type":{"type":"map","values":"P"}}]}
                """;
        write("a.avsc", schema);
        assertThat(fields("{avro: ../a.avsc, fields: {kind: string, twice: {expr: 2 * id}}}"))
                .containsExactly(
                        "id long!",
                        "at timestamp",
                        "sum decimal(9,2)!",
                        "kind string",
                        "parts array<row<k string>>!",
                        "byName map<string,row<k string>>!",
                        "twice long");
        write("a.avsc", schema.replace("\"values\":\"P\"", "\"values\":\"A\""));
        assertThat(Specs.messages(generate("{avro: a.avsc}", "")))
                .startsWith("a.avsc:7:")
                .contains("cannot hold itself")
                .doesNotContain("spec.yaml");
    }

    @Test
    void aClassIsReadFromItsSourceWhateverElseIsWrongThere() throws IOException {
        write("java/x/Base.java", "package x; public class Base { public long id; }");
        write("java/x/A.java", """
                package x;
                import p.SpecRow;
                public class A extends Base {
                    public enum Kind { ONE }
                    public record Part(java.util.Map<String, byte[]> data, Part next) {}
                    static int count;
                    private String hidden;
                    private boolean paid;
                    private java.util.List<Part> parts;
                    public Kind kind;
                    public java.math.BigDecimal sum;
                    public long at;
                    public SpecRow result;
                    public boolean isPaid() { return nonsense; }
                    public java.util.List<Part> getParts() { return parts; }
                    public static int age(int years) { return years; }
                    public static int age(String text) { return 0; }
                    public static int risky(int years) throws Exception { return years; }
                    public static java.util.List<java.math.BigDecimal> sums(int years) { return null; }
                }
                """);
        assertThat(fields("{class: x.A, fields: {sum: decimal(6,2), at: {type: timestamp, format: epoch-millis}}}"))
                .containsExactly(
                        "id long!",
                        "paid boolean!",
                        "parts array<row<data map<string,bytes>>>",
                        "kind string",
                        "sum decimal(6,2)",
                        "at timestamp");
        assertThat(Specs.messages(generate("{class: x.A, fields: {kind: int}}", "")))
                .contains("in x.A, this field is string");
        assertThat(Specs.messages(generate("{class: x.B}", "")))
                .contains("there is no class x.B")
                .doesNotContain("has no field");
        assertThat(Specs.messages(generate("{class: x.A}", "functions: {age: x.A#aeg}")))
                .contains("did you mean 'age'?");
        assertThat(Specs.messages(generate("{class: x.A}", "functions: {age: x.A#risky}")))
                .contains("checked exception");
        assertThat(Specs.messages(generate("{class: x.A}", "functions: {age: x.A#sums}")))
                .contains("less BigDecimal and Instant within a result");
        assertThat(Specs.messages(
                        generate("{class: x.A}", "functions: {age: x.A#age}\noutput: {select: age(paid) AS x}")))
                .contains("age takes (int) or (string), not (boolean)");
    }

    @Test
    void eachFieldGetsItsOwnAccessor() throws IOException {
        write(
                "java/x/Sure.java",
                "package x; @java.lang.annotation.Target(java.lang.annotation.ElementType.TYPE_USE) public @interface Sure {}");
        write(
                "java/x/Note.java",
                "package x; public class Note { private @Sure String text; public String getText() { return text; } }");
        write("java/x/A.java", "package x; public record A(long _id, long id, Note note) {}");
        assertThat(generate("{class: x.A}", "").sources().get("p/SpecA.java"))
                .containsSubsequence("value._id()", "value.id()", "part1.getText()");
    }
}
