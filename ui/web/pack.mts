// Writes the part of a web page that computes: the notices, the engine, the worker's script and the page's script.
// Usage: node pack.mts CORE.js SOURCES VERSION OUT
import { buildSync } from "esbuild";
import { globSync, readFileSync, writeFileSync } from "node:fs";
import { deflateSync } from "node:zlib";

const [core = "", sources = "", version = "", out = ""] = process.argv.slice(2);
const [emscripten = ""] = globSync(`${process.env.CONDA_PREFIX ?? ""}/lib/emscripten-*`);

/** Each library in the engine, and the file with its licence. */
const licences = {
  GLPK: `${sources}/glpk/COPYING`,
  Eigen: "/usr/share/common-licenses/MPL-2.0",
  Highway: "/usr/share/common-licenses/Apache-2.0",
  muParser: `${sources}/muparser/LICENSE`,
  libzip: `${sources}/libzip/LICENSE`,
  pugixml: `${sources}/pugixml/LICENSE.md`,
  zlib: `${sources}/zlib/LICENSE`,
  fmt: "/usr/share/doc/libfmt-dev/copyright",
  "nlohmann-json": "/usr/share/doc/nlohmann-json3-dev/copyright",
  fast_float: "/usr/share/doc/libfast-float-dev/copyright",
  xxHash: "/usr/share/doc/libxxhash-dev/copyright",
  ICU: "/usr/share/doc/libicu-dev/copyright",
  Emscripten: `${emscripten}/LICENSE`,
  musl: `${emscripten}/system/lib/libc/musl/COPYRIGHT`,
  "libc++": `${emscripten}/system/lib/libcxx/LICENSE.TXT`,
};

function notices(): string {
  const texts = Object.entries(licences).map(([name, file]) => {
    const text = readFileSync(file, "utf8").replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll("\f", "");
    return `<details><summary>${name}</summary><pre>${text}</pre></details>`;
  });
  return `<details id="licences"><summary>Licences</summary><p>This page computes with Descent Lab ${version}, Boost and
the libraries below. GLPK is under the GNU General Public License, version 3, so whoever passes the page on must make
the engine's source available on those terms. It comes with no warranty.</p>${texts.join("")}</details>`;
}

function bundled(entry: string): string {
  const { outputFiles } = buildSync({
    entryPoints: [entry],
    bundle: true,
    minify: true,
    target: "es2022",
    write: false,
  });
  return outputFiles.map((file) => file.text).join("");
}

function packed(id: string, contents: string | Buffer): string {
  return `<script type="text/plain" id="${id}">${deflateSync(contents, { level: 9 }).toString("base64")}</script>`;
}

const parts = [
  `<!-- Descent Lab ${version} -->`,
  notices(),
  packed("engine", readFileSync(core.replace(/js$/, "wasm"))),
  packed("worker", `${readFileSync(core, "utf8")}\n${bundled("worker/main.ts")}`),
  `<script>${bundled("page/main.ts")}</script>\n`,
];
writeFileSync(out, parts.join("\n"));
