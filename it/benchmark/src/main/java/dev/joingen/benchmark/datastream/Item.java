package dev.joingen.benchmark.datastream;

import dev.joingen.benchmark.Event;
import java.util.List;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.api.common.typeinfo.Types;
import org.jspecify.annotations.Nullable;

/** A row of either input, with only the fields that its join uses. */
public final class Item {
    static final TypeInformation<Item> TYPE = Types.POJO(Item.class);
    static final TypeInformation<List<Item>> LIST = Types.LIST(TYPE);

    public boolean left;
    public long key;
    public long id;
    public long time;
    public int amount;
    public @Nullable String note;

    /** Whether it has found a partner; in a changelog, whether it is a deletion. */
    public boolean flag;

    static Item of(Event event, boolean withRightNote) {
        Item item = new Item();
        item.left = event.left();
        item.key = event.key();
        item.id = event.id();
        item.time = event.time();
        item.amount = event.amount();
        item.note = event.left() || withRightNote ? event.note() : null;
        item.flag = event.deleted();
        return item;
    }

    /** With object reuse, Flink writes the next row over the one that it has handed over. */
    Item copy() {
        Item item = new Item();
        item.left = left;
        item.key = key;
        item.id = id;
        item.time = time;
        item.amount = amount;
        item.note = note;
        item.flag = flag;
        return item;
    }
}
