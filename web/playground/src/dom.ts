// Text only ever enters the page as text nodes, so that no script or file name can become markup.

export function byId<T extends HTMLElement>(id: string, type: new () => T): T {
  const found = document.getElementById(id);
  if (!(found instanceof type)) throw new Error(`the page has no ${id}`);
  return found;
}

export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<Omit<HTMLElementTagNameMap[Tag], "innerHTML" | "outerHTML">> = {},
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/** An empty text hides it. A screen reader hears each change, so the same text is not set again. */
export function showText(id: string, text: string): void {
  const target = byId(id, HTMLElement);
  if (target.textContent !== text) target.textContent = text;
  target.hidden = text === "";
}

export function onClick(id: string, act: () => unknown): void {
  byId(id, HTMLButtonElement).addEventListener("click", () => {
    byId(id, HTMLButtonElement).closest<HTMLElement>("[popover]")?.hidePopover();
    reportingErrors(act);
  });
}

let noticeTimer: ReturnType<typeof setTimeout> | undefined;

/** Shows a message, with a button or a link to copy. Unless it is brief, it stays until it is dismissed or replaced. */
export function notify(
  text: string,
  extra: { action?: [label: string, act: () => unknown]; link?: string; isBrief?: boolean } = {},
): void {
  const [notice, action, link] = [
    byId("notice", HTMLElement),
    byId("notice-action", HTMLButtonElement),
    byId("notice-link", HTMLInputElement),
  ];
  notice.hidden = text === "";
  showText("notice-text", text);
  showText("notice-action", extra.action?.[0] ?? "");
  action.onclick = () => {
    notify("");
    reportingErrors(() => extra.action?.[1]());
  };
  byId("notice-close", HTMLButtonElement).onclick = () => notify("");
  link.hidden = extra.link === undefined;
  link.value = extra.link ?? "";
  if (extra.link) link.select();
  clearTimeout(noticeTimer);
  if (extra.isBrief) noticeTimer = setTimeout(() => notice.matches(":hover, :focus-within") || notify(""), 12_000);
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

export function reportingErrors(act: () => unknown): void {
  (async () => await act())().catch((error: unknown) => notify(messageOf(error)));
}

export function save(name: string, contents: Blob): void {
  const link = element("a", { href: URL.createObjectURL(contents), download: name });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
