package dev.joingen.support.format.csv;

import de.siegmar.fastcsv.reader.AbstractBaseCsvCallbackHandler;
import de.siegmar.fastcsv.reader.CsvParseException;
import dev.joingen.support.format.Text;
import dev.joingen.support.format.Token;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** The cells of the record that FastCSV has just read, as characters. A cell that no column reads never becomes a string. */
final class CsvCells extends AbstractBaseCsvCallbackHandler<CsvCells> {
    /** These two limits and their messages are those of FastCSV's own records. */
    private static final int MOST_CELLS = 16_384;

    private static final int MOST_CHARACTERS = 4 * Text.LONGEST_RECORD;

    private final boolean spaced;
    private final Token token = new Token();
    private char[] chars = new char[1_024];

    /** Where each cell begins, and after them where the last one ends. */
    private int[] starts = new int[32];

    private int count;

    /** If it is spaced, a space after a delimiter is no part of the cell. */
    CsvCells(boolean spaced) {
        this.spaced = spaced;
    }

    @Override
    protected void handleBegin(long line) {
        count = 0;
    }

    @Override
    protected void handleField(int index, char[] buffer, int offset, int length, boolean quoted) {
        int start = starts[count];
        if (count == MOST_CELLS) {
            throw new CsvParseException("Record starting at line " + line() + " has surpassed the maximum limit of "
                    + MOST_CELLS + " fields");
        }
        if (start + length > MOST_CHARACTERS) {
            throw new CsvParseException("Field at index " + index + " in record starting at line " + line()
                    + " exceeds the max record size of " + MOST_CHARACTERS + " characters");
        }
        if (start + length > chars.length) {
            chars = Arrays.copyOf(chars, 2 * (start + length));
        }
        if (++count == starts.length) {
            starts = Arrays.copyOf(starts, 2 * count);
        }
        int space = spaced && index > 0 && !quoted && length > 0 && buffer[offset] == ' ' ? 1 : 0;
        System.arraycopy(buffer, offset + space, chars, start, length - space);
        starts[count] = start + length - space;
    }

    @Override
    protected CsvCells buildRecord() {
        return this;
    }

    long line() {
        return getStartingLineNumber();
    }

    int count() {
        return count;
    }

    /** The token stands for this cell until the next is asked for. */
    Token cell(int index) {
        return token.of(chars, starts[index], starts[index + 1] - starts[index]);
    }

    /** The number of cells without the blank ones at the end, but no less than the least. */
    int countUpToBlanks(int least) {
        int cells = count;
        while (cells > least && cell(cells - 1).strip().length() == 0) {
            cells--;
        }
        return cells;
    }

    List<String> texts() {
        return IntStream.range(0, count).mapToObj(i -> cell(i).toString()).toList();
    }
}
