package dev.howard.io.table;

import dev.howard.io.base.Input;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.zip.Deflater;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import java.util.zip.ZipOutputStream;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import org.dhatim.fastexcel.reader.CellRangeAddress;

/**
 * What the library that reads workbooks does not tell: which cells are merged, and whether formulas were calculated. It
 * also unpacks every member to see its size, since the sizes that an archive states may be false.
 */
final class WorkbookSurvey {
    /** Programs that write formulas but cannot calculate them ask the next spreadsheet that opens the file to do so. */
    boolean isUncalculated;

    /** LibreOffice keeps the zeros of such a file, but not the request. */
    private boolean hasZeroFormula;

    private boolean hasOtherFormula;

    boolean hasStyles;
    boolean hasIsoDates;

    /** By the id of a sheet, the name of its member, without folders. */
    private final Map<String, String> members = new HashMap<>();

    private final Map<String, List<CellRangeAddress>> merged = new HashMap<>();

    WorkbookSurvey(Path file) throws IOException {
        XMLInputFactory factory = XMLInputFactory.newFactory();
        factory.setProperty(XMLInputFactory.SUPPORT_DTD, false);
        try (ZipFile zip = new ZipFile(file.toFile())) {
            for (ZipEntry entry : zip.stream().toList()) {
                InputStream in = Input.limited(zip.getInputStream(entry), Files.size(file));
                String name = lastPart(entry.getName());
                hasStyles |= name.equals("styles.xml");
                if (isSheet(entry) || name.matches("workbook\\d*\\.xml(\\.rels)?")) {
                    look(factory.createXMLStreamReader(in), name);
                } else {
                    in.transferTo(OutputStream.nullOutputStream());
                }
            }
        } catch (XMLStreamException e) {
            throw new IllegalArgumentException(e.getMessage(), e);
        }
    }

    private void look(XMLStreamReader xml, String member) throws XMLStreamException {
        boolean formula = false;
        while (xml.hasNext()) {
            if (xml.next() != XMLStreamReader.START_ELEMENT) {
                continue;
            }
            switch (xml.getLocalName()) {
                case "c" -> {
                    hasIsoDates |= attribute(xml, "t").equals("d");
                    formula = false;
                }
                case "f" -> formula = true;
                case "v" -> {
                    if (formula) {
                        boolean zero = xml.getElementText().equals("0");
                        hasZeroFormula |= zero;
                        hasOtherFormula |= !zero;
                    }
                }
                case "mergeCell" ->
                    merged.computeIfAbsent(member, _ -> new ArrayList<>())
                            .add(CellRangeAddress.valueOf(attribute(xml, "ref")));
                case "Relationship" -> members.put(attribute(xml, "Id"), lastPart(attribute(xml, "Target")));
                case "calcPr" ->
                    isUncalculated = attribute(xml, "fullCalcOnLoad").matches("1|true")
                            || attribute(xml, "calcOnSave").matches("0|false");
                default -> {}
            }
        }
    }

    /** What a user should know of the formulas. */
    List<String> notes() {
        return hasZeroFormula && !hasOtherFormula && !isUncalculated
                ? List.of(
                        "every formula of the workbook was saved as 0; if that is not their value, have a spreadsheet recalculate all of them")
                : List.of();
    }

    /** The merged ranges of a sheet. */
    List<CellRangeAddress> merged(String sheetId) {
        return merged.getOrDefault(members.getOrDefault(sheetId, ""), List.of());
    }

    /** A copy in which the cells of type d, which hold ISO 8601 and which the library refuses, are of the type for text. */
    static InputStream withDatesAsText(Path file) throws IOException {
        ByteArrayOutputStream copy = new ByteArrayOutputStream();
        try (ZipFile zip = new ZipFile(file.toFile());
                ZipOutputStream out = new ZipOutputStream(copy)) {
            out.setLevel(Deflater.BEST_SPEED);
            for (ZipEntry entry : zip.stream().toList()) {
                String bytes = new String(zip.getInputStream(entry).readAllBytes(), StandardCharsets.ISO_8859_1);
                out.putNextEntry(new ZipEntry(entry.getName()));
                out.write((isSheet(entry)
                                ? bytes.replaceAll("(<(?:\\w+:)?c(?:\\s[^<>]*)?\\st=)[\"']d[\"']", "$1\"str\"")
                                : bytes)
                        .getBytes(StandardCharsets.ISO_8859_1));
            }
        }
        return new ByteArrayInputStream(copy.toByteArray());
    }

    private static boolean isSheet(ZipEntry entry) {
        return entry.getName().toLowerCase(Locale.ROOT).matches(".*sheet[^/]*(/[^/]*)?\\.xml");
    }

    private static String attribute(XMLStreamReader xml, String name) {
        return Objects.requireNonNullElse(xml.getAttributeValue(null, name), "");
    }

    private static String lastPart(String path) {
        return path.substring(path.lastIndexOf('/') + 1).toLowerCase(Locale.ROOT);
    }
}
