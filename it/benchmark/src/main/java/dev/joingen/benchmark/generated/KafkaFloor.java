package dev.joingen.benchmark.generated;

import dev.joingen.benchmark.generated.support.connector.kafka.KafkaCluster;
import dev.joingen.benchmark.generated.support.connector.kafka.KafkaInput;
import dev.joingen.benchmark.generated.support.connector.kafka.KafkaOutput;
import dev.joingen.benchmark.generated.support.job.Flags;
import dev.joingen.benchmark.generated.support.job.Job;
import dev.joingen.benchmark.generated.support.job.Parameters;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.functions.sink.v2.DiscardingSink;

/**
 * The floor of the Kafka scenarios: the generated job's readers and writer with a shuffle between them, and a result for each order. It is
 * in this package since the shapes are not public.
 */
public final class KafkaFloor {
    private KafkaFloor() {}

    public static void main(String[] args) throws Exception {
        Job job = new Job("KafkaFloor", Job.Sources.ENDLESS, Flags.parse(args));
        Parameters parameters = job.parameters();
        KafkaCluster kafka = new KafkaCluster(parameters.text("${servers}"));
        DataStream<KafkaShortRow> orders = new KafkaInput(kafka, parameters.text("${orders}"))
                .start("earliest")
                .read(job, KafkaShortStep.LEFT, KafkaShortShapes::ofOrders)
                .keyBy(KafkaShortOrders::orderId, Types.LONG)
                .map(
                        order -> new KafkaShortRow(
                                order.orderId(),
                                order.customerId(),
                                order.product(),
                                order.price(),
                                order.placedAt(),
                                order.orderId(),
                                order.price(),
                                order.placedAt()),
                        KafkaShortRow.TYPE);
        new KafkaInput(kafka, parameters.text("${payments}"))
                .start("earliest")
                .read(job, KafkaShortStep.RIGHT, KafkaShortShapes::ofPayments)
                .keyBy(KafkaShortPayments::orderId, Types.LONG)
                .sinkTo(new DiscardingSink<>());
        new KafkaOutput(kafka, parameters.text("${results}")).write(job, "output", orders, KafkaShortShapes::ofRow);
        job.run();
    }
}
