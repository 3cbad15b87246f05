/** The device panel's page: follows the screen, and turns clicks, drags and keys into sentences. */

import { call, listen } from "./host";
import type { Frame, Subject } from "./messages";
import { askText, chooseFrom } from "./popups";
import { View } from "./view";

const LOOK_MS = 600;
const RETRY_MS = 2000;
const PAUSE_MS = 80;
/** A trackpad goes on scrolling after the fingers have left it. */
const WHEEL_REST_MS = 400;
const DRAG_PIXELS = 24;

const view = new View();
let frame: Frame | undefined;
let isRecording = false;
let isRunning = false;
/** From a click until its sentence is written. The picture holds still meanwhile. */
let isActing = false;
let [summary, preview, failure] = ["", "", ""];
let looking: Promise<boolean> = Promise.resolve(true);

function say(): void {
  const hint = isRecording
    ? "Click, type or drag to act and write the step. Right-click for checks."
    : "Click an element to write a step. Right-click for checks.";
  if (failure || preview) {
    view.say(failure || preview, failure ? "error" : "sentence");
  } else {
    view.say(isRunning ? "A test is running." : summary || (frame ? hint : ""));
  }
}

function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** One at a time, so that an older picture never replaces a newer. Gives whether it worked. */
function look(isWanted: () => boolean): Promise<boolean> {
  return (looking = looking.then(async () => {
    try {
      const answer = await call("screen", { frame: frame?.number });
      isRunning = answer.isBusy;
      if (answer.frame && isWanted()) {
        view.show((frame = answer.frame));
        await outline();
      }
    } catch (error) {
      [frame, summary, preview] = [undefined, "", ""];
      view.showTrouble(messageOf(error));
    }
    say();
    return frame !== undefined;
  }));
}

async function follow(): Promise<never> {
  for (;;) {
    const hasWorked = isActing || document.hidden || (await look(() => !isActing));
    await new Promise((resolve) => setTimeout(resolve, hasWorked ? LOOK_MS : RETRY_MS));
  }
}

async function outline(): Promise<void> {
  const number = frame?.number;
  const nothing = { boxes: [], summary: "" };
  const found = await call("outline", { frame: number }).catch(() => nothing);
  if (number === frame?.number) {
    view.outline(found);
    summary = found.summary;
    say();
  }
}

/** Writes the sentence that `decide` gives. When recording, the device must carry it out first. */
async function act(decide: () => Promise<string | undefined>): Promise<void> {
  if (isActing) {
    return;
  }
  [isActing, failure, preview] = [true, "", ""];
  say();
  try {
    const sentence = await decide();
    if (sentence !== undefined) {
      preview = sentence;
      view.showBusy(true);
      say();
      await call("write", { sentence, perform: isRecording });
    }
  } catch (error) {
    failure = `Nothing was written. ${messageOf(error)}`;
  }
  preview = "";
  view.showBusy(true);
  await look(() => true);
  view.showBusy((isActing = false));
}

function subjectAt(target: EventTarget | null): Subject {
  const index = target instanceof HTMLButtonElement ? target.value : "";
  return { frame: frame?.number, element: index === "" ? undefined : Number(index) };
}

async function likeliest(subject: Subject, swipe?: string): Promise<string | undefined> {
  return (await call("sentences", { ...subject, swipe })).sentences[0];
}

async function typed(subject: Subject, start = ""): Promise<string | undefined> {
  const field = frame?.elements[subject.element ?? -1];
  const text = field && (await askText(view.phone, field, start));
  view.showBusy(true);
  return text === undefined ? text : (await call("typing", { ...subject, text })).sentence;
}

function offer(subject: Subject, x: number, y: number): void {
  void act(async () => chooseFrom((await call("sentences", subject)).sentences, x, y));
}

function click(target: EventTarget | null): void {
  const subject = subjectAt(target);
  const element = frame?.elements[subject.element ?? -1];
  if (element) {
    void act(() => (element.isField ? typed(subject) : likeliest(subject)));
  } else if (target instanceof HTMLButtonElement) {
    void act(() => Promise.resolve(target.title));
  }
}

function debounced<T>(work: (value: T) => Promise<void>): (value: T) => void {
  let timer = 0;
  return (value) => {
    clearTimeout(timer);
    timer = setTimeout(() => void work(value), PAUSE_MS);
  };
}

function record(isOn: boolean): void {
  view.showRecording((isRecording = isOn));
  failure = "";
  say();
}

const showPreview = debounced(async (target: EventTarget | null) => {
  const subject = subjectAt(target);
  const element = frame?.elements[subject.element ?? -1];
  let text = element?.isField ? `Type into ${element.name}` : "";
  if (element && !element.isField) {
    text = (await likeliest(subject).catch(() => undefined)) ?? "";
  }
  if (!isActing) {
    preview = target instanceof Element && target.matches(":hover, :focus-visible") ? text : "";
    say();
  }
});

let pressed: { subject: Subject; target: EventTarget | null; x: number; y: number } | undefined;
view.targets.onpointerdown = ({ button, target, x, y }) => {
  pressed = button === 0 ? { subject: subjectAt(target), target, x, y } : undefined;
};
// Not `click`, which is lost when a new picture replaces the button under a finger.
window.onpointerup = ({ x, y }) => {
  const start = pressed;
  pressed = undefined;
  if (start === undefined) {
    return;
  }
  const [across, down] = [x - start.x, y - start.y];
  if (Math.hypot(across, down) >= DRAG_PIXELS) {
    const [sideways, upright] = [across < 0 ? "left" : "right", down < 0 ? "up" : "down"];
    void act(() =>
      likeliest(start.subject, Math.abs(across) > Math.abs(down) ? sideways : upright),
    );
  } else {
    click(
      start.target instanceof Node && start.target.isConnected
        ? start.target
        : document.elementFromPoint(x, y),
    );
  }
};
view.targets.onclick = ({ detail, target }) => {
  const isByKeyboard = detail === 0;
  if (isByKeyboard) {
    click(target);
  }
};
view.targets.oncontextmenu = (event) => {
  event.preventDefault();
  offer(subjectAt(event.target), event.x, event.y);
};
for (const name of ["pointerover", "pointerout", "focusin"]) {
  view.targets.addEventListener(name, ({ target }) => {
    showPreview(target);
  });
}

let lastWheel = 0;
view.targets.onwheel = ({ deltaY, timeStamp }) => {
  if (isRecording && deltaY !== 0 && timeStamp - lastWheel > WHEEL_REST_MS) {
    void act(() => likeliest({}, deltaY > 0 ? "up" : "down"));
  }
  lastWheel = timeStamp;
};
window.onkeydown = (event) => {
  const element = frame?.elements.findIndex((each) => each.isField && each.isFocused) ?? -1;
  const isText = /^\S$/u.test(event.key) && !event.ctrlKey && !event.metaKey;
  if (isRecording && isText && element >= 0) {
    event.preventDefault();
    void act(() => typed({ frame: frame?.number, element }, event.key));
  }
};

view.record.onclick = () => {
  record(!isRecording);
};
view.back.onclick = ({ currentTarget }) => {
  click(currentTarget);
};
view.more.onclick = () => {
  const { left, bottom } = view.more.getBoundingClientRect();
  offer({ frame: frame?.number }, left, bottom + 2);
};
view.chooseDevice.onclick = () => call("chooseDevice", {});

const outlineSoon = debounced<undefined>(outline);
listen({
  cursor() {
    failure = isActing ? failure : "";
    outlineSoon(undefined);
  },
  record() {
    record(true);
  },
});
record(false);
void call("start", {}).then((start) => {
  record(isRecording || start.isRecording);
  return follow();
});
