package dev.joingen.support.job;

import dev.joingen.support.Rejects;
import dev.joingen.support.flink.Uids;
import dev.joingen.support.flink.Wiring;
import java.util.List;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.api.dag.Transformation;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.datastream.SingleOutputStreamOperator;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.streaming.api.graph.StreamGraph;
import org.apache.flink.streaming.api.graph.StreamNode;
import org.apache.flink.streaming.api.graph.StreamingJobGraphGenerator;
import org.apache.flink.streaming.api.operators.SimpleOperatorFactory;
import org.apache.flink.streaming.api.transformations.SideOutputTransformation;
import org.apache.flink.util.OutputTag;

/** Gives each task of a job a way to its rejects, for the rows on which an expression throws there. See {@link Rejects}. */
public final class FailedExpressions {
    /** Nothing is ever emitted to it. It only places an operator in the task of another. */
    private static final OutputTag<String> NOTHING = new OutputTag<>("nothing", Types.STRING);

    private FailedExpressions() {}

    /** To be called once the job has all its operators. */
    public static void reportIn(Job job) {
        StreamExecutionEnvironment environment = job.environment();
        Uids.complete(environment.getTransformations(), job.name());
        List<Transformation<?>> operators = Uids.operatorsOf(environment);
        StreamGraph graph = environment.getStreamGraph(false);
        for (Transformation<?> operator : operators) {
            StreamNode node = graph.getStreamNode(operator.getId());
            if (node != null
                    && node.getInEdges().stream().noneMatch(edge -> StreamingJobGraphGenerator.isChainable(edge, graph))
                    && !hasOutlet(node, graph)) {
                addOutlet(job, operator);
            }
        }
    }

    /** Whether the node is one, or any that is chained to it. */
    private static boolean hasOutlet(StreamNode node, StreamGraph graph) {
        return (node.getOperatorFactory() instanceof SimpleOperatorFactory<?> factory
                        && factory.getOperator() instanceof RejectOutlet)
                || node.getOutEdges().stream()
                        .filter(edge -> StreamingJobGraphGenerator.isChainable(edge, graph))
                        .anyMatch(edge -> hasOutlet(graph.getTargetVertex(edge), graph));
    }

    private static void addOutlet(Job job, Transformation<?> first) {
        DataStream<String> nothing =
                new DataStream<>(job.environment(), new SideOutputTransformation<>(first, NOTHING));
        SingleOutputStreamOperator<String> outlet = nothing.transform(
                        "reject failed rows", Types.STRING, new RejectOutlet<String, String>(true))
                .uid(first.getUid() + "/rejects");
        outlet.getTransformation().setParallelism(first.getParallelism(), first.isParallelismConfigured());
        Wiring.chained(outlet);
        job.takeRejectsOf(outlet);
    }
}
