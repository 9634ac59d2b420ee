/** Something that the page has started and that will call it back. */
interface Work {
  kind: "timer" | "frame" | "read" | "write" | "worker" | "load";
  /** The same for the same work on a later visit. */
  key: number;
  /** The step that caused it, or -1 for work that repeats by itself. */
  step: number;
  /** The work from whose callback it was started. */
  parent: Work | null;
  started: number;
  /** A timer's delay, plus those of the timers that led to it. */
  delay: number;
}

/** What a page's same-origin frames keep in common. */
interface Shared {
  /** 0 while the page loads, then one more for each input. */
  step: number;
  running: Work | null;
  pending: Set<Work>;
  /** Counts what this step visibly did: changes to the DOM, requests, errors. */
  effects: number;
  /** The timers that fired in this step, each with the count of effects before it. */
  fired: [key: number, effects: number][];
  /** Work that proved to be worth waiting for, or not. */
  lessons: [key: number, mattered: boolean][];
  /** Whether the page has begun to load another document. */
  leaving: boolean;
  threw: boolean;
  /** Whether the page has asked for the window that opened it, and there is none. */
  missedOpener: boolean;
  usesWorker: boolean;
  /** Whether IndexedDB has been written to since the first input. */
  storedAfterInput: boolean;
  wake: (() => void) | null;
  listeners: WeakMap<EventTarget, number>;
  /** Selectors that delegating listeners look for, with the traits that a match has. */
  delegated: Map<string, number>;
}

/** A place in the viewport. */
interface Point {
  x: number;
  y: number;
}

/** What an element takes over from its parent during the walk. */
interface Surroundings {
  index: number;
  /** From the frame's viewport to page pixels. */
  offset: Point;
  pointer: boolean;
  covered: boolean;
  inert: boolean;
  /** The collapsed or misplaced ancestor that hides it. */
  hiddenBy: Element | null;
  fixed: boolean;
  unrendered: boolean;
  /** Traits that selectors give to elements of the same tree. */
  marks: Map<Element, number>;
}

/** The flat form of a snapshot; `probe.rs` reads it. */
interface Walk {
  numbers: number[];
  strings: string[];
  hiddenLinks: string[];
  hasControl: boolean;
  hasContent: boolean;
}

/** One origin of a Playwright storage state, with session storage added. */
interface StoredOrigin {
  origin: string;
  localStorage: { name: string; value: string }[];
  sessionStorage: { name: string; value: string }[];
  indexedDB: StoredDatabase[];
}

interface StoredDatabase {
  name: string;
  version: number;
  stores: StoredObjects[];
}

interface StoredKeyPath {
  keyPath?: string;
  keyPathArray?: string[];
}

interface StoredObjects extends StoredKeyPath {
  name: string;
  autoIncrement: boolean;
  indexes: (StoredKeyPath & { name: string; multiEntry: boolean; unique: boolean })[];
  records: { key?: any; keyEncoded?: any; value?: any; valueEncoded?: any }[];
}
