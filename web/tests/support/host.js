import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";

export const SITE = join(import.meta.dirname, "../../dist");

const FOLDER = "/club/chess/";
const TYPES = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".css": "text/css",
  ".svg": "image/svg+xml",
  ".wasm": "application/wasm",
};

/**
 * Serves the built site on loopback as the plainest static host would, from a folder. `host.edit`
 * may change a file on its way out, hold it back, or refuse it by throwing.
 */
export async function startHost() {
  const server = createServer(async (request, response) => {
    const { pathname } = new URL(request.url, host.url);
    const name = pathname.slice(FOLDER.length) || "index.html";
    try {
      if (!pathname.startsWith(FOLDER)) throw new Error("outside the site");
      const body = await host.edit(name, await readFile(join(SITE, name)));
      response.setHeader("Content-Type", TYPES[extname(name)] ?? "application/octet-stream");
      response.end(body);
    } catch {
      response.writeHead(404).end();
    }
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const host = {
    url: `http://127.0.0.1:${server.address().port}${FOLDER}`,
    edit: (name, body) => body,
    stop() {
      server.close();
      server.closeAllConnections();
    },
  };
  return host;
}
