import { createHash } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { defineConfig, type Plugin } from "vite";

const path = (relative: string) => fileURLToPath(new URL(relative, import.meta.url));

function licences(): Plugin {
  return {
    name: "licences",
    generateBundle() {
      const source = readFileSync(path("../build/npm/package/licences.txt"));
      this.emitFile({ type: "asset", fileName: "licences.txt", source });
    },
  };
}

/** Writes the service worker, with the site's files and a version that changes whenever one of them does. */
function offline(): Plugin {
  return {
    name: "offline",
    enforce: "post",
    generateBundle(_, bundle) {
      const hash = createHash("sha256");
      const copied = readdirSync(path("public"));
      for (const name of copied) hash.update(readFileSync(path(`public/${name}`)));
      for (const file of Object.values(bundle)) hash.update(file.type === "asset" ? file.source : file.code);
      const site = { version: hash.digest("hex").slice(0, 16), files: [...Object.keys(bundle), ...copied] };
      const source = `const site = ${JSON.stringify(site)};\n${readFileSync(path("src/offline.js"), "utf8")}`;
      this.emitFile({ type: "asset", fileName: "offline.js", source });
    },
  };
}

export default defineConfig({
  base: "./", // so that the site works from any folder
  resolve: { alias: { minflip: path("../build/npm/package/index.js") } },
  worker: { format: "es" },
  build: { outDir: "../build/web", emptyOutDir: true, assetsInlineLimit: 0, modulePreload: false },
  plugins: [licences(), offline()],
});
