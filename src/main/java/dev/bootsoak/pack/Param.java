package dev.bootsoak.pack;

/** A value that a user or another pack may change. */
public record Param(Name name, Type type, Value initial, String about) {}
