/// <reference lib="dom" />
/// <reference lib="dom.iterable" />

// Each frame has its own classes, so these guards stand in for `instanceof`.

export function isElement(node: Node): node is Element {
  return node.nodeType === Node.ELEMENT_NODE;
}

export function isText(node: Node): node is Text {
  return node.nodeType === Node.TEXT_NODE;
}

export function isHtml(element: Element): element is HTMLElement {
  return element.namespaceURI === "http://www.w3.org/1999/xhtml";
}

export function is<Tag extends keyof HTMLElementTagNameMap>(
  element: Element,
  tag: Tag,
): element is HTMLElementTagNameMap[Tag] {
  return element.localName === tag;
}

export function isFrame(element: Element): element is HTMLIFrameElement {
  return element.localName === "iframe" || element.localName === "frame";
}

function isShadowRoot(node: Node): node is ShadowRoot {
  return node.nodeType === Node.DOCUMENT_FRAGMENT_NODE && "host" in node;
}

/** Children as they are drawn: through open shadow roots and slots. */
export function drawnChildren(element: Element): Node[] {
  if (is(element, "slot") && element.assignedNodes().length > 0) return element.assignedNodes();
  const children: Node[] = [];
  const folded = is(element, "details") && !element.open;
  for (let node = (element.shadowRoot ?? element).firstChild; node; node = node.nextSibling) {
    if (!folded || node.nodeName === "SUMMARY") children.push(node);
  }
  return children;
}

export function drawnParent(element: Element): Element | null {
  const parent = element.assignedSlot ?? element.parentNode;
  if (!parent) return null;
  if (isShadowRoot(parent)) return parent.host;
  return isElement(parent) ? parent : null;
}

/** The element itself or its nearest ancestor, as drawn, that passes the test. */
export function closest(
  start: Element | null,
  test: (element: Element) => boolean,
): Element | null {
  let element = start;
  while (element && !test(element)) element = drawnParent(element);
  return element;
}

/** The document or shadow root in which the element's id references resolve. */
export function scopeOf(element: Element): Document | ShadowRoot {
  const root = element.getRootNode();
  return isShadowRoot(root) ? root : element.ownerDocument;
}

/** The focused element, inside shadow roots and frames of the same origin. */
export function focusedElement(root: Document | ShadowRoot = document): Element | null {
  const active = root.activeElement;
  if (!active || active === active.ownerDocument.body) {
    return active && isHtml(active) && active.isContentEditable ? active : null;
  }
  const inner = isFrame(active) ? active.contentDocument : active.shadowRoot;
  return (inner && focusedElement(inner)) ?? active;
}

export function tidy(text: string | null | undefined): string {
  return (text ?? "").replace(/\s+/g, " ").trim();
}
