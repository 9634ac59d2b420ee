const PREFIX = "clinic:";

export function load<T>(key: string, fallback: T): T {
  const stored = localStorage.getItem(PREFIX + key);
  return stored === null ? fallback : JSON.parse(stored);
}

export function save(key: string, value: unknown) {
  localStorage.setItem(PREFIX + key, JSON.stringify(value));
}
