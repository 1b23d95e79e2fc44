/** What the player has changed for one game. It is kept under what all the game's versions have in common. */

export interface Preferences {
  /** In the place of the game's `buttons` setting. */
  buttons?: string | undefined;
  /** DOSBox's cycles, with 0 for as many as it can. */
  cycles?: number | undefined;
}

const PREFIX = "pokets ";

export function preferences(key: string): Preferences {
  try {
    return JSON.parse(localStorage.getItem(PREFIX + key) ?? "{}") as Preferences;
  } catch {
    return {};
  }
}

/** False if the browser refuses to keep them. */
export function prefer(key: string, changes: Preferences): boolean {
  try {
    const text = JSON.stringify({ ...preferences(key), ...changes });
    if (text === "{}") localStorage.removeItem(PREFIX + key);
    else localStorage.setItem(PREFIX + key, text);
    return true;
  } catch {
    return false;
  }
}

export function forgetPreferences(key: string): void {
  prefer(key, { buttons: undefined, cycles: undefined });
}
