package dev.joingen.generate;

import static java.util.stream.Collectors.joining;

import dev.joingen.check.Checker;
import dev.joingen.compat.Lock;
import dev.joingen.compat.Verdicts;
import dev.joingen.diagnostic.Diagnostic;
import dev.joingen.diagnostic.Diagnostics;
import dev.joingen.diagnostic.SourceFile;
import dev.joingen.emit.Emitter;
import dev.joingen.model.Revision;
import dev.joingen.plan.Plan;
import dev.joingen.plan.Planner;
import dev.joingen.plan.Reaches;
import dev.joingen.plan.Rebuilds;
import dev.joingen.relation.CheckedSpec;
import dev.joingen.spec.SpecReader;
import dev.joingen.spec.Value;
import dev.joingen.spec.Workspace;
import dev.joingen.template.SupportFiles;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import javax.lang.model.SourceVersion;
import org.jspecify.annotations.Nullable;

/** Compiles specs to the text of files. It writes nothing, and the same specs always give the same text. */
public final class Generator {
    private final String defaultPackage;
    private final String version;
    private final @Nullable String supportPackage;

    /**
     * What specs compile to. If there is an error among the diagnostics, there are no files.
     *
     * @param sources the text of each Java file, by its path below the source root
     * @param resources likewise, for the class path
     */
    public record Generated(
            List<Plan> plans,
            SortedMap<String, String> sources,
            SortedMap<String, String> resources,
            List<Diagnostic> diagnostics) {
        public long errors() {
            return diagnostics.stream()
                    .filter(one -> one.severity() == Diagnostic.Severity.ERROR)
                    .count();
        }

        /** What the lock file says of these plans, on this version of Flink. */
        public List<Diagnostic> against(SourceFile lockFile, String flink) {
            Diagnostics verdicts = new Diagnostics();
            new Verdicts(Lock.read(lockFile, verdicts), lockFile, flink, verdicts).on(plans);
            return verdicts.all();
        }

        /** The qualified names of the job classes. */
        public List<String> jobs() {
            return plans.stream()
                    .filter(plan -> plan.spec().hasJob())
                    .map(plan -> plan.spec().packageName() + "." + plan.jobClass())
                    .toList();
        }
    }

    public Generator(String defaultPackage, String version) {
        this(defaultPackage, version, null);
    }

    /** Without a support package, each package of specs gets a copy of the support classes below itself. */
    public Generator(String defaultPackage, String version, @Nullable String supportPackage) {
        this.supportPackage = supportPackage;
        this.defaultPackage = defaultPackage;
        this.version = version;
    }

    /** A package for a project's groupId, which may have hyphens, keywords and leading digits. */
    public static String packageFor(String groupId) {
        return Stream.of(groupId.toLowerCase(Locale.ROOT).split("\\."))
                        .map(part -> part.replaceAll("[^a-z0-9_]", "_"))
                        .map(part -> SourceVersion.isName(part) && !part.equals("java")
                                ? part
                                : "_" + part + (part.isEmpty() ? "_" : ""))
                        .collect(joining("."))
                + ".joins";
    }

    public Generated generate(List<SourceFile> specs) {
        return generate(specs, null, Workspace.EMPTY);
    }

    /** With a lock file, {@code auto} stays with the strategies that it has. */
    public Generated generate(List<SourceFile> specs, @Nullable SourceFile lockFile, Workspace workspace) {
        Diagnostics diagnostics = new Diagnostics();
        Lock lock = lockFile == null ? Lock.NONE : Lock.read(lockFile, diagnostics);
        List<Plan> plans = new ArrayList<>();
        for (SourceFile spec : withoutUsedFiles(specs, workspace)) {
            if (SpecReader.isFragment(spec)) {
                diagnostics.warning(
                        spec.start(),
                        "this is a part of a spec, but no spec uses it",
                        "name it with use: in an input, a source or a sink, or remove it");
                continue;
            }
            CheckedSpec checked = new Checker(workspace, diagnostics, defaultPackage, lock::strategy).check(spec);
            if (checked != null) {
                Plan plan = Planner.plan(
                        checked,
                        Objects.requireNonNullElse(supportPackage, ownSupport(checked)),
                        workspace.hasTableApi());
                new RecordLimits(diagnostics).check(plan);
                checkRevision(plan, diagnostics);
                plans.add(plan);
            }
        }
        reportClashes(plans, diagnostics);
        SortedMap<String, String> sources = new TreeMap<>();
        SortedMap<String, String> resources = new TreeMap<>();
        if (diagnostics.errors() == 0) {
            Map<String, List<String>> packages = new TreeMap<>();
            for (Plan plan : plans) {
                Emitter.emit(plan).forEach((path, text) -> {
                    (path.endsWith(".java") ? sources : resources).put(path, text);
                    packages.computeIfAbsent(plan.supportPackage(), name -> new ArrayList<>())
                            .add(text);
                });
            }
            packages.forEach((name, texts) -> sources.putAll(new SupportFiles(name, version).neededBy(texts)));
            plans.stream()
                    .filter(plan -> !plan.supportPackage().equals(ownSupport(plan.spec())))
                    .forEach(plan -> sources.putAll(
                            new SupportFiles(plan.supportPackage(), version).forSavepointsOf(ownSupport(plan.spec()))));
        }
        return new Generated(plans, sources, resources, diagnostics.all());
    }

    private static void checkRevision(Plan plan, Diagnostics diagnostics) {
        Revision revision = plan.spec().revision();
        if (revision.number() > 1) {
            Rebuilds.obstacle(plan)
                    .ifPresent(obstacle -> diagnostics.error(
                            revision.span(),
                            "a revision cannot rebuild this result: " + obstacle,
                            Reaches.obstacle(plan).isEmpty()
                                    ? "remove revision, end the running job with --until, and start this one with --since"
                                    : "remove revision"));
        }
    }

    private static String ownSupport(CheckedSpec spec) {
        return spec.packageName() + ".support";
    }

    /** A file that a spec takes keys from with {@code use} is not a spec itself. */
    private static List<SourceFile> withoutUsedFiles(List<SourceFile> files, Workspace workspace) {
        Set<SourceFile> used = new HashSet<>();
        Workspace watched = new Workspace() {
            @Override
            public SourceFile file(Value.Text path) {
                SourceFile file = workspace.file(path);
                if (!file.equals(path.span().file())) {
                    used.add(file);
                }
                return file;
            }

            @Override
            public JavaClass javaClass(Value.Text name) {
                return workspace.javaClass(name);
            }
        };
        files.stream()
                .filter(file -> file.text().contains("use"))
                .forEach(file -> new SpecReader(watched, new Diagnostics()).read(file));
        return files.stream().filter(file -> !used.contains(file)).toList();
    }

    private static void reportClashes(List<Plan> plans, Diagnostics diagnostics) {
        Map<String, Plan> owners = new HashMap<>();
        for (Plan plan : plans) {
            for (String name : plan.classes()) {
                Plan owner =
                        owners.putIfAbsent((plan.spec().packageName() + "." + name).toLowerCase(Locale.ROOT), plan);
                if (owner != null) {
                    diagnostics.error(
                            plan.spec().file().start(),
                            "the class " + name + " also comes from "
                                    + owner.spec().file().path(),
                            "give one of the specs another name or package");
                    break;
                }
            }
        }
    }
}
