// The few choices that a browser keeps from one visit to the next.

import { useState } from "preact/hooks";

/** A blank value stands for none. If the browser refuses storage, it lasts for this visit. */
export function useRemembered(name: string): [string, (value: string) => void] {
  const key = `dropsolve.${name}`;
  const [value, setValue] = useState(() => inStorage((storage) => storage.getItem(key)) ?? "");
  const remember = (next: string): void => {
    setValue(next);
    inStorage((storage) => storage.setItem(key, next));
  };
  return [value, remember];
}

function inStorage<T>(use: (storage: Storage) => T): T | undefined {
  try {
    return use(localStorage);
  } catch {
    return undefined;
  }
}
