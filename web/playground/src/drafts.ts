// Keeps each edited project in the browser. Its text goes to localStorage, which is written at once,
// and its dropped files go to IndexedDB, which has room for them.
import * as database from "idb-keyval";
import { projectTextFrom, type Files, type Project, type ProjectText } from "./project";

const prefix = "mote/draft/";
const format = 1;

export interface Draft extends ProjectText {
  id: string;
  title: string;
  /** In milliseconds since 1970. */
  savedAt: number;
  /** The key of its files in IndexedDB, if it has any. */
  filesKey: string | undefined;
}

function newKey(): string {
  return crypto.getRandomValues(new Uint32Array(2)).join("-");
}

function readDraft(id: string): Draft | undefined {
  try {
    const stored = JSON.parse(localStorage.getItem(prefix + id) ?? "{}") as {
      format?: number;
      title: string;
      savedAt: number;
      filesKey?: string;
    };
    const text = stored.format === format ? projectTextFrom(stored) : undefined;
    return text && { ...text, id, title: stored.title, savedAt: stored.savedAt, filesKey: stored.filesKey };
  } catch {
    return undefined;
  }
}

/** The newest comes first. */
export function listDrafts(): Draft[] {
  try {
    return Object.keys(localStorage)
      .flatMap((key) => (key.startsWith(prefix) ? (readDraft(key.slice(prefix.length)) ?? []) : []))
      .sort((a, b) => b.savedAt - a.savedAt);
  } catch {
    return []; // the browser forbids storage, and saving will say so
  }
}

export async function filesOf({ filesKey }: Draft): Promise<Files> {
  return (filesKey === undefined ? undefined : await database.get<Files>(filesKey)) ?? new Map();
}

async function releaseFiles(key: string | undefined): Promise<void> {
  if (key !== undefined && !listDrafts().some((draft) => draft.filesKey === key)) await database.del(key);
}

export async function deleteDraft(draft: Draft): Promise<void> {
  localStorage.removeItem(prefix + draft.id);
  await releaseFiles(draft.filesKey);
}

/** Saves one project, as a new draft or over the one that it was opened from. */
export class DraftWriter {
  #draft: Draft | undefined;

  constructor(draft?: Draft) {
    this.#draft = draft;
  }

  get id(): string | undefined {
    return this.#draft?.id;
  }

  /** The text has been written by the time that this returns its promise. */
  async save(
    { script, system, texts, looks, files }: Project,
    title: string,
    haveFilesChanged: boolean,
  ): Promise<void> {
    const earlier = this.#draft;
    // If another tab has changed or deleted the draft, this one goes on as a copy.
    const isOwn = earlier !== undefined && readDraft(earlier.id)?.savedAt === earlier.savedAt;
    const writesFiles = files.size > 0 && (haveFilesChanged || !isOwn);
    const draft = {
      script,
      system,
      texts,
      looks,
      title,
      id: isOwn ? earlier.id : newKey(),
      savedAt: Math.max(Date.now(), (earlier?.savedAt ?? 0) + 1),
      filesKey: writesFiles ? newKey() : earlier?.filesKey,
    };
    localStorage.setItem(prefix + draft.id, JSON.stringify({ format, ...draft }));
    this.#draft = draft;
    if (writesFiles && draft.filesKey !== undefined) {
      await database.set(draft.filesKey, files);
      await releaseFiles(earlier?.filesKey);
    }
  }
}
