import { unzipSync } from "fflate";
import { loadMote } from "mote-particles";
import { messageOf, showText } from "./dom";
import type { Example } from "./example";
import { Playground } from "./playground";
import type { Files } from "./project";

/** The build puts it in. */
declare const GALLERY: Example[];

async function fetchGalleryFiles(): Promise<Files> {
  const response = await fetch("effects.zip");
  if (!response.ok) throw new Error(`the server answered ${response.status} for effects.zip`);
  return new Map(Object.entries(unzipSync(new Uint8Array(await response.arrayBuffer()))));
}

try {
  const [mote, files] = await Promise.all([loadMote({ maxMemory: 2 ** 30 }), fetchGalleryFiles()]);
  await new Playground(mote, GALLERY, files).followAddress();
} catch (error) {
  showText("stage-message", `The playground cannot start: ${messageOf(error)}`);
}
