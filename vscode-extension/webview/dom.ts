/** Builds the page from nodes, so that a screen's text is never read as HTML. */

import type { Box } from "./messages";

export function make<K extends keyof HTMLElementTagNameMap>(
  tag: K,
  properties: Partial<HTMLElementTagNameMap[K]> = {},
  ...children: (Node | string)[]
): HTMLElementTagNameMap[K] {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

export function placed<E extends HTMLElement>(element: E, box: Box): E {
  const [left, top, width, height] = box.map((share) => `${String(share * 100)}%`);
  Object.assign(element.style, { left, top, width, height });
  return element;
}
