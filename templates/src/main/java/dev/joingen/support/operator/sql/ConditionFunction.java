package dev.joingen.support.operator.sql;

import org.apache.flink.table.api.DataTypes;
import org.apache.flink.table.catalog.DataTypeFactory;
import org.apache.flink.table.functions.ScalarFunction;
import org.apache.flink.table.types.inference.TypeInference;
import org.apache.flink.table.types.inference.TypeStrategies;
import org.apache.flink.util.function.SerializableFunction;

/**
 * A step's condition as the SQL function {@code passes}, which takes all kept columns of both sides. The planner can
 * neither push it below the join nor see an OR in it, and a failure in it names the spec's line.
 */
public final class ConditionFunction extends ScalarFunction {
    private static final long serialVersionUID = 1L;

    private final SerializableFunction<Object[], Boolean> condition;

    ConditionFunction(SerializableFunction<Object[], Boolean> condition) {
        this.condition = condition;
    }

    public Boolean eval(Object... columns) {
        return condition.apply(columns);
    }

    @Override
    public TypeInference getTypeInference(DataTypeFactory types) {
        return TypeInference.newBuilder()
                .outputTypeStrategy(TypeStrategies.explicit(DataTypes.BOOLEAN()))
                .build();
    }
}
