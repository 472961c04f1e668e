// The plainest of static hosts, on loopback. It keeps the site in a sub-folder, and does not know WebAssembly's type.
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { extname, join } from "node:path";
import { fileURLToPath } from "node:url";

const site = fileURLToPath(new URL("../../build/web", import.meta.url));
const folder = "/some/folder/";
const types: Record<string, string> = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".css": "text/css",
  ".svg": "image/svg+xml",
  ".png": "image/png",
};

export interface Site {
  url: string;
  /** The files that were asked for, in order. */
  served: string[];
  close: () => void;
}

export async function serveSite(built = site): Promise<Site> {
  const served: string[] = [];
  const server = createServer((request, response) => {
    const { pathname } = new URL(request.url ?? "", "http://127.0.0.1");
    if (!pathname.startsWith(folder)) return response.writeHead(404).end();
    const file = join(built, pathname.slice(folder.length) || "index.html");
    served.push(file);
    readFile(file).then(
      (body) =>
        response.writeHead(200, { "content-type": types[extname(file)] ?? "application/octet-stream" }).end(body),
      () => response.writeHead(404).end(),
    );
  });
  await new Promise<void>((resolve) => server.listen(0, "127.0.0.1", resolve));
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}${folder}`,
    served,
    close: () => {
      server.close();
      server.closeAllConnections();
    },
  };
}
