import { Document, visit } from "yaml";

/** Quotes all text that a reader of YAML 1.1 or 1.2 would take for something else. */
export function writeYaml(value: unknown, style: "block" | "flow" = "block"): string {
  const document = new Document(value, { compat: "yaml-1.1", aliasDuplicateObjects: false });
  visit(document, {
    Scalar(_, scalar) {
      // In its other styles, the library writes some line breaks in a way that it cannot read.
      if (String(scalar.value).includes("\n")) scalar.type = "QUOTE_DOUBLE";
    },
  });
  return document.toString({
    lineWidth: 0,
    doubleQuotedAsJSON: true,
    ...(style === "flow" && { collectionStyle: "flow" }),
  });
}
