/** The menu of sentences, and the box for typing into a field. Each gives undefined if dismissed. */

import { make, placed } from "./dom";
import type { Target } from "./messages";

export function chooseFrom(sentences: string[], x: number, y: number): Promise<string | undefined> {
  return new Promise((resolve) => {
    const items = sentences.map((sentence) =>
      make(
        "button",
        {
          role: "menuitem",
          onclick: () => {
            close(sentence);
          },
        },
        sentence,
      ),
    );
    const menu = make("div", { className: "menu", role: "menu" }, ...items);
    function close(choice?: string): void {
      resolve(choice);
      menu.onkeydown = null;
      menu.removeEventListener("focusout", leave);
      menu.remove();
    }
    function leave({ relatedTarget }: FocusEvent): void {
      if (!menu.contains(relatedTarget as Node | null)) {
        close();
      }
    }
    menu.addEventListener("focusout", leave);
    menu.onkeydown = (event) => {
      const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
      if (step) {
        const at = items.findIndex((each) => each === document.activeElement);
        items.at((at + step) % items.length)?.focus();
      } else if (event.key === "Escape") {
        close();
      }
    };
    document.body.append(menu);
    menu.style.left = `${String(Math.max(0, Math.min(x, innerWidth - menu.offsetWidth - 4)))}px`;
    menu.style.top = `${String(Math.max(0, Math.min(y, innerHeight - menu.offsetHeight - 4)))}px`;
    items[0]?.focus();
  });
}

export function askText(
  over: HTMLElement,
  field: Target,
  start: string,
): Promise<string | undefined> {
  return new Promise((resolve) => {
    const input = make("input", {
      className: "typing",
      type: field.isPassword ? "password" : "text",
      value: start,
      placeholder: "Type, then Enter",
      ariaLabel: `Text for ${field.name}`,
      spellcheck: false,
    });
    function close(text?: string): void {
      resolve(text);
      input.onblur = null;
      input.remove();
    }
    input.onblur = () => {
      // Going to another window, as to fetch a password, is not the end of typing.
      if (document.hasFocus() || input.value === "") {
        close(input.value || undefined);
      }
    };
    input.onkeydown = (event) => {
      event.stopPropagation();
      if (!event.isComposing && (event.key === "Enter" || event.key === "Escape")) {
        close(event.key === "Enter" ? input.value : undefined);
      }
    };
    over.append(placed(input, field.box));
    input.focus();
  });
}
