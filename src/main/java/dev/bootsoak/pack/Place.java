package dev.bootsoak.pack;

/** A position in a pack file. Lines and columns count from 1. */
public record Place(String file, int line, int column) {
    public Place shifted(int columns) {
        return new Place(file, line, column + columns);
    }

    @Override
    public String toString() {
        return file + ":" + line + ":" + column;
    }
}
