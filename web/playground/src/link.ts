// A link holds a project's text after its #, so that no server sees it: "#script=1.", and then the
// JSON of a ProjectText, deflated, in URL-safe base64. The 1 is the version of this format.
import { deflateSync, inflateSync, strFromU8, strToU8 } from "fflate";
import { projectTextFrom, type ProjectText } from "./project";

export const linkPrefix = "#script=";
const version = "1";
const mostLinkCharacters = 100_000;
const mostTextBytes = 256 * 1024;

export function encodeLink({ script, system, texts, looks }: ProjectText): string {
  const json = strToU8(JSON.stringify({ script, system, texts, looks }));
  const binary = strFromU8(deflateSync(json, { level: 9 }), true);
  const hash = `${linkPrefix}${version}.${btoa(binary).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "")}`;
  if (json.length > mostTextBytes || hash.length > mostLinkCharacters) {
    throw new Error("This script is too long for a link. Download it instead.");
  }
  return hash;
}

export function decodeLink(hash: string): ProjectText {
  const [itsVersion = "", data = ""] = hash.slice(linkPrefix.length).split(".");
  if (itsVersion !== version && /^\d+$/.test(itsVersion)) {
    throw new Error("This link was made by a newer version of the playground, so it cannot be opened here.");
  }
  const tooLong = new Error(`This link holds more than the limit of ${mostTextBytes / 1024} KB of script.`);
  if (hash.length > mostLinkCharacters) throw tooLong;
  let json: Uint8Array = new Uint8Array();
  let project: ProjectText | undefined;
  try {
    const packed = strToU8(atob(data.replaceAll("-", "+").replaceAll("_", "/")), true);
    json = inflateSync(packed, { out: new Uint8Array(mostTextBytes + 1) });
    project = projectTextFrom(JSON.parse(strFromU8(json)));
  } catch {
    // Reported below.
  }
  if (json.length > mostTextBytes) throw tooLong;
  if (!project) throw new Error("This link is damaged. It was probably cut short when it was copied.");
  return project;
}
