// Makes the `Wire` types from the protocol's schema, so that tsc checks the module against it.
import { readFileSync, writeFileSync } from "node:fs";
import { compile } from "json-schema-to-typescript";

/** The compiler reads an older draft of JSON Schema than the bridge writes. */
function olderDraft(_key, node) {
  if (node?.$ref) return { $ref: node.$ref };
  if (node?.prefixItems)
    return { ...node, items: node.prefixItems, maxItems: node.prefixItems.length };
  if (node?.type === "object" && !node.properties) return { additionalProperties: true, ...node };
  if (node?.type === "array") return { ...node, maxItems: undefined };
  return node;
}

const text = readFileSync(new URL("../../docs/protocol.schema.json", import.meta.url), "utf8");
const types = await compile(JSON.parse(text, olderDraft), "Protocol", {
  additionalProperties: false,
  bannerComment: "export as namespace Wire;",
});
writeFileSync(new URL("protocol.d.ts", import.meta.url), types);
