package dev.howard.io.data;

import java.util.Map;

/**
 * What an analysis found, ready to be written.
 *
 * @param facts by name, in order: text or numbers
 * @param tables by name, in order
 * @param rows what a format that holds a single table gets
 */
public record Findings(Map<String, ?> facts, Map<String, Sheet> tables, Sheet rows) {}
