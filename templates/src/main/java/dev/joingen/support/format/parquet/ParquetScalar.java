package dev.joingen.support.format.parquet;

import dev.joingen.support.Bytes;
import dev.joingen.support.format.CountedTime;
import dev.joingen.support.format.Json;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.UUID;
import java.util.function.Consumer;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.io.api.PrimitiveConverter;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.DateLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.DecimalLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.EnumLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.IntLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.JsonLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.StringLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.TimeLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.TimestampLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.UUIDLogicalTypeAnnotation;
import org.apache.parquet.schema.PrimitiveType;
import org.jspecify.annotations.Nullable;

/** Gives one column's values as plain ones, by its logical type. */
final class ParquetScalar extends PrimitiveConverter {
    private static final long JULIAN_DAY_OF_1970 = 2_440_588;

    private final PrimitiveType type;
    private final @Nullable LogicalTypeAnnotation logical;
    private final Consumer<Object> out;

    ParquetScalar(PrimitiveType type, Consumer<Object> out) {
        this.type = type;
        this.logical = type.getLogicalTypeAnnotation();
        this.out = out;
    }

    @Override
    public void addBoolean(boolean value) {
        out.accept(value);
    }

    @Override
    public void addFloat(float value) {
        out.accept(value);
    }

    @Override
    public void addDouble(double value) {
        out.accept(value);
    }

    @Override
    public void addInt(int value) {
        addLong(isUnsigned() ? Integer.toUnsignedLong(value) : value);
    }

    @Override
    public void addLong(long value) {
        out.accept(whole(value));
    }

    @Override
    public void addBinary(Binary value) {
        out.accept(binary(value));
    }

    private boolean isUnsigned() {
        return logical instanceof IntLogicalTypeAnnotation integer && !integer.isSigned();
    }

    private Object whole(long value) {
        if (logical instanceof DecimalLogicalTypeAnnotation decimal) {
            return BigDecimal.valueOf(value, decimal.getScale());
        }
        if (logical instanceof DateLogicalTypeAnnotation) {
            return LocalDate.ofEpochDay(value);
        }
        if (logical instanceof TimeLogicalTypeAnnotation time) {
            return new CountedTime(value, ChronoUnit.valueOf(time.getUnit().name()));
        }
        if (logical instanceof TimestampLogicalTypeAnnotation timestamp) {
            Instant time = Instant.EPOCH.plus(
                    value, ChronoUnit.valueOf(timestamp.getUnit().name()));
            return timestamp.isAdjustedToUTC() ? time : LocalDateTime.ofInstant(time, ZoneOffset.UTC);
        }
        return value < 0 && isUnsigned() ? Json.number(Long.toUnsignedString(value)) : (Object) value;
    }

    private Object binary(Binary value) {
        if (logical instanceof StringLogicalTypeAnnotation
                || logical instanceof EnumLogicalTypeAnnotation
                || logical instanceof JsonLogicalTypeAnnotation) {
            return value.toStringUsingUTF8();
        }
        if (logical instanceof DecimalLogicalTypeAnnotation decimal) {
            return new BigDecimal(new BigInteger(value.getBytes()), decimal.getScale());
        }
        if (logical instanceof UUIDLogicalTypeAnnotation) {
            ByteBuffer halves = ByteBuffer.wrap(value.getBytes());
            return new UUID(halves.getLong(), halves.getLong());
        }
        if (type.getPrimitiveTypeName() == PrimitiveType.PrimitiveTypeName.INT96) {
            // The timestamp of Spark and Hive: the nanoseconds of a day, and then that day.
            ByteBuffer parts = ByteBuffer.wrap(value.getBytes()).order(ByteOrder.LITTLE_ENDIAN);
            return Instant.EPOCH.plusNanos(parts.getLong()).plus(parts.getInt() - JULIAN_DAY_OF_1970, ChronoUnit.DAYS);
        }
        return Bytes.of(value.getBytes());
    }
}
