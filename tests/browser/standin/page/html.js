// Building elements, and what Foundry does to the markup that it is given.

const TAGS = new Set(
  `header main section article aside nav footer div h1 h2 h3 h4 h5 h6 hr br p
  blockquote summary details span code pre a label abbr cite mark q small time var kbd samp dfn sub
  sup strong em b i u s del ins ol ul li dl dd dt menu table thead tbody tfoot tr th td col colgroup
  form input select option button fieldset legend meter progress textarea output figure figcaption
  caption img`.split(/\s+/),
);
const ATTRIBUTES = new Set(
  `class id title style tabindex dir hidden inert role lang href target rel
  name type value disabled checked selected placeholder open src alt width height for min max
  colspan rowspan scope`.split(/\s+/),
);
const ENRICHED = /(\[\[.+?\]\]+(?:\{[^}]+\})?|@UUID\[[^\]]+\](?:\{[^}]+\})?)/;

export function el(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

/** Harmless markup survives, so unescaped text still shows up as a bug. SVG does not survive. */
export function cleanHTML(html) {
  const template = el("template", { innerHTML: html });
  for (const element of template.content.querySelectorAll("*")) {
    if (!TAGS.has(element.localName)) element.remove();
    for (const name of element.getAttributeNames()) {
      if (!ATTRIBUTES.has(name) && !/^(data|aria)-/.test(name)) element.removeAttribute(name);
    }
  }
  return template.innerHTML;
}

/** Inline rolls and links are found in text nodes, so escaping the markup does not stop them. */
export function enrich(element) {
  for (const node of [...element.childNodes]) {
    if (node instanceof Text) {
      node.replaceWith(...node.data.split(ENRICHED).map((part, i) => (i % 2 ? link(part) : part)));
    } else {
      enrich(node);
    }
  }
  return element;
}

function link(source) {
  const [, target, label] = source.match(/\[+(?:\/\w+ )?(.*?)\]+(?:\{(.+)\})?$/);
  const className = source.startsWith("@") ? "content-link" : "inline-roll";
  return el("a", { className }, label ?? target);
}
