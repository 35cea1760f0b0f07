// What the page has besides the game: text fields, buttons and links.

/** Adds a listener to a target, for as long as the input is attached. */
export type Listen = <Type extends keyof WindowEventMap | keyof DocumentEventMap>(
  target: EventTarget,
  type: Type,
  listener: (event: Type extends keyof WindowEventMap ? WindowEventMap[Type] : Event) => void,
  capture?: boolean,
) => void;

/** Every key means something to these. */
const FIELDS =
  "textarea, select, input:not([type=button], [type=submit], [type=reset], [type=image], [type=checkbox])";
/** These take clicks, Enter and Space. */
const WIDGETS = `${FIELDS}, input, button, a[href], summary, label`;

/** Whether the keyboard's focus is where the player types. */
export function isTyping(element: HTMLElement): boolean {
  // From the element's own root, since the document cannot see into a closed one.
  let active = focusBeside(element) ?? document.activeElement;
  while (active?.shadowRoot?.activeElement) active = active.shadowRoot.activeElement;
  return active !== null && (active.matches(FIELDS) || isEditable(active));
}

/** Whether an event is aimed at a field, button or link within the element that listens. */
export function isOnWidget(event: Event): boolean {
  const path = event.composedPath();
  return path
    .slice(0, path.indexOf(event.currentTarget as EventTarget))
    .some((node) => node instanceof Element && (node.matches(WIDGETS) || isEditable(node)));
}

/** Whether the page is in front and its keys go to the element. */
export function hasFocus(element: HTMLElement): boolean {
  // The body has the focus when nothing does, and what is slotted into an element is not its child.
  const within = element.contains(focusBeside(element)) || element.matches(":focus-within");
  return within && !document.hidden && document.hasFocus();
}

/** What has the focus in the element's own tree. One that is not in the page has no such tree. */
function focusBeside(element: HTMLElement): Element | null {
  return (element.getRootNode() as Partial<DocumentOrShadowRoot>).activeElement ?? null;
}

function isEditable(element: Element): boolean {
  return element instanceof HTMLElement && element.isContentEditable;
}
