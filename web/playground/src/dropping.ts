// Reads the files that a visitor drops or picks. Of a game's folder, it takes only what effects can use.
import { unzipSync } from "fflate";
import { byId, notify, onClick, reportingErrors } from "./dom";
import { fileName, type Files } from "./project";

const mostBytes = 512 << 20;

type NamedFile = [path: string, file: File];

function isUseful(path: string): boolean {
  return /\.(particle|mote|material|png|jpe?g|bmp|tga|dds|obj|fga)$/i.test(path) && !fileName(path).startsWith(".");
}

async function filesUnder(entry: FileSystemEntry): Promise<NamedFile[]> {
  if (entry.isFile) {
    return [
      [
        entry.fullPath.slice(1),
        await new Promise<File>((done, fail) => (entry as FileSystemFileEntry).file(done, fail)),
      ],
    ];
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const found: NamedFile[] = [];
  // A reader gives its entries some at a time.
  for (;;) {
    const entries = await new Promise<FileSystemEntry[]>((done, fail) => reader.readEntries(done, fail));
    if (entries.length === 0) return found;
    found.push(...(await Promise.all(entries.filter(({ name }) => !name.startsWith(".")).map(filesUnder))).flat());
  }
}

async function readFiles(named: NamedFile[]): Promise<Files> {
  notify("Reading the files…");
  const files: Files = new Map();
  let total = 0;
  const admit = (path: string, size: number): boolean => {
    if (isUseful(path)) total += size;
    if (total > mostBytes)
      throw new Error(`Those files are larger than the limit of ${mostBytes >> 20} MB in all. Open fewer of them.`);
    return isUseful(path);
  };
  const wanted = named.filter(
    ([path, file]) => admit(path, file.size) || (/\.zip$/i.test(path) && file.size <= mostBytes),
  );
  for (const [path, file] of wanted) {
    const bytes = new Uint8Array(await file.arrayBuffer());
    let inside: Record<string, Uint8Array> = { [path]: bytes };
    try {
      if (!isUseful(path)) inside = unzipSync(bytes, { filter: ({ name, originalSize }) => admit(name, originalSize) });
    } catch (cause) {
      throw total > mostBytes ? cause : new Error(`${path} is not a zip file that can be read.`, { cause });
    }
    const folder = isUseful(path) ? "" : path.slice(0, -fileName(path).length);
    for (const [name, contents] of Object.entries(inside)) {
      const parts = (folder + name).replaceAll(":", "_").split(/[/\\]/);
      files.set(parts.filter((part) => part !== "" && part !== "..").join("/"), contents);
    }
  }
  if (files.size === 0) {
    throw new Error(
      "None of that can be used. Mote reads .particle, .mote and .material scripts, PNG, JPEG, BMP, TGA and DDS pictures, and OBJ and FGA files.",
    );
  }
  return files;
}

export function listenForFiles(take: (files: Files) => unknown): void {
  for (const [button, id] of [
    ["open-files", "file-picker"],
    ["open-folder", "folder-picker"],
  ] as const) {
    const picker = byId(id, HTMLInputElement);
    onClick(button, () => picker.click());
    picker.addEventListener("change", () => {
      const named = [...(picker.files ?? [])].map((file): NamedFile => [file.webkitRelativePath || file.name, file]);
      picker.value = "";
      reportingErrors(async () => take(await readFiles(named)));
    });
  }
  // These capture, or the editor would paste a dropped file's text.
  const onDrag = (type: "dragover" | "dragleave" | "drop", act?: (items: DataTransferItem[]) => void): void => {
    const listener = (event: DragEvent): void => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      event.stopPropagation();
      document.body.classList.toggle("dropping", type === "dragover");
      act?.([...event.dataTransfer.items]);
    };
    window.addEventListener(type, listener, true);
  };
  onDrag("dragover");
  onDrag("dragleave");
  onDrag("drop", (items) => {
    const pending = items.map(async (item): Promise<NamedFile[]> => {
      const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile()];
      return entry?.isDirectory ? filesUnder(entry) : file ? [[file.name, file]] : [];
    });
    reportingErrors(async () => take(await readFiles((await Promise.all(pending)).flat())));
  });
}
