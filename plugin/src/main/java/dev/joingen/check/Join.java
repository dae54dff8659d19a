package dev.joingen.check;

import dev.joingen.diagnostic.SourceFile;
import dev.joingen.spec.Bound;
import dev.joingen.spec.Endpoint;
import dev.joingen.spec.Setting;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A spec in which every name and type is known, and every rule holds.
 *
 * @param inputs in the order in which the steps take them
 * @param output what the last step gives: the only one of the outputs, or else what they are made from
 */
public record Join(
        SourceFile file,
        String name,
        String packageName,
        String description,
        List<Input> inputs,
        List<Step> steps,
        Output output,
        List<Output> outputs,
        @Nullable Endpoint late,
        @Nullable Endpoint rejects,
        Map<String, Setting> job,
        List<Example> tests) {

    Join withTests(List<Example> checked) {
        return new Join(
                file, name, packageName, description, inputs, steps, output, outputs, late, rejects, job, checked);
    }

    public String qualifiedName() {
        return packageName + "." + name;
    }

    public boolean givesChanges() {
        return steps.stream().anyMatch(step -> step.bound() instanceof Bound.Unbounded);
    }

    /** The inputs by whose time a step goes. */
    public List<Input> timedInputs() {
        List<Input> rights = steps.stream()
                .filter(step -> step.bound().needsTime())
                .map(Step::right)
                .toList();
        return inputs.stream()
                .filter(input -> rights.contains(input)
                        || input.dedupe() != null
                        || (!rights.isEmpty() && input.equals(inputs.get(0))))
                .toList();
    }

    /** Without a source for every input, only the library class is generated. */
    public boolean hasJob() {
        return inputs.stream().allMatch(input -> input.source() != null);
    }

    /** The inputs that are not a lookup's table. */
    public Stream<Input> streams() {
        return inputs.stream()
                .filter(input -> steps.stream()
                        .noneMatch(step -> step.bound() instanceof Bound.Lookup
                                && step.right().equals(input)));
    }

    public boolean isEndless() {
        return streams().map(Input::source).anyMatch(source -> source != null && source.isEndless());
    }

    public boolean readsOnlyFiles() {
        return streams().map(Input::source).allMatch(source -> source != null && source.kind() == Endpoint.Kind.FILE);
    }
}
