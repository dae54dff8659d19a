package dev.joingen.support.format.parquet;

import static java.util.Objects.requireNonNull;

import dev.joingen.support.Bytes;
import dev.joingen.support.expr.DateTimes;
import dev.joingen.support.format.BadValue;
import dev.joingen.support.format.Conventions;
import dev.joingen.support.format.RowShape;
import dev.joingen.support.format.Structure;
import dev.joingen.support.format.TimeFormat;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.temporal.ChronoField;
import java.time.temporal.ChronoUnit;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.apache.hadoop.conf.Configuration;
import org.apache.parquet.conf.ParquetConfiguration;
import org.apache.parquet.conf.PlainParquetConfiguration;
import org.apache.parquet.hadoop.ParquetWriter;
import org.apache.parquet.hadoop.api.WriteSupport;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.apache.parquet.io.OutputFile;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.io.api.RecordConsumer;
import org.jspecify.annotations.Nullable;

/** Hands records to Parquet's writer. A value that Parquet cannot hold gives a {@link BadValue}. */
final class ParquetRows<T> extends WriteSupport<T> {
    /** Each open file has its row group on the heap. */
    private static final long ROW_GROUP_BYTES = 32 << 20;

    private final RowShape<T> shape;
    private final Structure.RowOf columns;
    private @Nullable RecordConsumer consumer;

    private ParquetRows(RowShape<T> shape) {
        this.shape = shape;
        this.columns = shape.structure();
    }

    static <T> ParquetWriter<T> writer(OutputFile file, RowShape<T> shape) throws IOException {
        return new Builder<>(file, new ParquetRows<>(shape))
                .withConf(new PlainParquetConfiguration())
                .withCompressionCodec(CompressionCodecName.SNAPPY)
                .withRowGroupSize(ROW_GROUP_BYTES)
                .build();
    }

    @Override
    public WriteContext init(ParquetConfiguration settings) {
        return new WriteContext(ParquetSchemas.of(columns), Map.of());
    }

    @Override
    @SuppressWarnings("deprecation")
    public WriteContext init(Configuration settings) {
        return init(new PlainParquetConfiguration());
    }

    @Override
    public void prepareForWrite(RecordConsumer records) {
        consumer = records;
    }

    private RecordConsumer out() {
        return requireNonNull(consumer);
    }

    @Override
    public void write(T row) {
        out().startMessage();
        members(shape.plain(row, Conventions.TYPED), columns);
        out().endMessage();
    }

    private void members(Map<?, ?> values, Structure.RowOf row) {
        for (int i = 0; i < row.members().size(); i++) {
            Structure.Member member = row.members().get(i);
            field(member.name(), i, values.get(member.name()), member.structure());
        }
    }

    private void field(String name, int index, @Nullable Object value, Structure structure) {
        if (value == null) {
            return;
        }
        out().startField(name, index);
        try {
            value(value, structure);
        } catch (ArithmeticException e) {
            throw BadValue.isNot(value, "within the range of its Parquet type").within("." + name);
        }
        out().endField(name, index);
    }

    private void value(Object value, Structure structure) {
        if (structure instanceof Structure.RowOf row) {
            group(() -> members((Map<?, ?>) value, row));
        } else if (structure instanceof Structure.ArrayOf array) {
            repeated("list", (List<?>) value, element -> field("element", 0, element, array.element()));
        } else if (structure instanceof Structure.MapOf map) {
            repeated("key_value", ((Map<?, ?>) value).entrySet(), entry -> {
                if (entry.getKey() == null) {
                    throw new BadValue("a map's key cannot be NULL");
                }
                field("key", 0, entry.getKey(), map.key());
                field("value", 1, entry.getValue(), map.value());
            });
        } else if (structure instanceof Structure.Decimal decimal) {
            out().addBinary(fixed((BigDecimal) value, decimal));
        } else {
            simple(value, (Structure.Simple) structure);
        }
    }

    private void group(Runnable fields) {
        out().startGroup();
        fields.run();
        out().endGroup();
    }

    private <E> void repeated(String name, Collection<E> elements, Consumer<E> fields) {
        group(() -> {
            if (!elements.isEmpty()) {
                out().startField(name, 0);
                elements.forEach(element -> group(() -> fields.accept(element)));
                out().endField(name, 0);
            }
        });
    }

    private static Binary fixed(BigDecimal value, Structure.Decimal type) {
        byte[] digits = value.setScale(type.scale(), RoundingMode.UNNECESSARY)
                .unscaledValue()
                .toByteArray();
        byte[] padded = new byte[ParquetSchemas.bytesOf(type)];
        Arrays.fill(padded, (byte) (value.signum() < 0 ? -1 : 0));
        System.arraycopy(digits, 0, padded, padded.length - digits.length, digits.length);
        return Binary.fromConstantByteArray(padded);
    }

    private void simple(Object value, Structure.Simple type) {
        switch (type) {
            case STRING -> out().addBinary(Binary.fromString((String) value));
            case BYTES -> out().addBinary(Binary.fromConstantByteArray(((Bytes) value).toByteArray()));
            case BOOLEAN -> out().addBoolean((Boolean) value);
            case SHORT, INT -> out().addInteger(((Number) value).intValue());
            case LONG -> out().addLong((Long) value);
            case FLOAT -> out().addFloat((Float) value);
            case DOUBLE -> out().addDouble((Double) value);
            case DATE -> out().addInteger(Math.toIntExact(((LocalDate) value).toEpochDay()));
            case TIME -> out().addLong(((LocalTime) value).getLong(ChronoField.MICRO_OF_DAY));
            case DATETIME -> simple(DateTimes.asUtc((LocalDateTime) value), Structure.Simple.TIMESTAMP);
            case DATETIME_MICROS -> simple(DateTimes.asUtc((LocalDateTime) value), Structure.Simple.TIMESTAMP_MICROS);
            case DATETIME_NANOS -> simple(DateTimes.asUtc((LocalDateTime) value), Structure.Simple.TIMESTAMP_NANOS);
            case TIMESTAMP -> out().addLong(((Instant) value).toEpochMilli());
            case TIMESTAMP_MICROS -> out().addLong(TimeFormat.sinceEpoch((Instant) value, ChronoUnit.MICROS));
            case TIMESTAMP_NANOS -> out().addLong(TimeFormat.sinceEpoch((Instant) value, ChronoUnit.NANOS));
        }
    }

    private static final class Builder<T> extends ParquetWriter.Builder<T, Builder<T>> {
        private final WriteSupport<T> rows;

        Builder(OutputFile file, WriteSupport<T> rows) {
            super(file);
            this.rows = rows;
        }

        @Override
        protected Builder<T> self() {
            return this;
        }

        @Override
        protected WriteSupport<T> getWriteSupport(ParquetConfiguration settings) {
            return rows;
        }

        @Override
        @SuppressWarnings("deprecation")
        protected WriteSupport<T> getWriteSupport(Configuration settings) {
            return rows;
        }
    }
}
