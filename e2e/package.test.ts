import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { cp, mkdtemp, readdir, readFile, rm, symlink, writeFile } from "node:fs/promises";
import { isBuiltin } from "node:module";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { expect } from "@playwright/test";
import { build } from "vite";
import { FIXTURES, ROOT } from "./support/fixtures.ts";
import { test } from "./support/studio.ts";

let folder: string;
const installed = (path: string): string => join(folder, "node_modules/roomwright", path);

/** As from a user's own shell: npm passes the checkout's configuration on to its scripts. */
async function run(line: string, cwd = folder): Promise<string> {
  const env = Object.fromEntries(
    Object.entries(process.env).filter(([name]) => !/^npm_(?!config_(registry|cache)$)/.test(name)),
  );
  return (
    await promisify(execFile)(line, { cwd, env, shell: true }).catch(({ message, stdout }) =>
      Promise.reject(new Error(message + stdout)),
    )
  ).stdout;
}

test.describe.configure({ mode: "serial" });

test.beforeAll(async () => {
  folder = await mkdtemp(join(tmpdir(), "roomwright user "));
  // The tests' server has built the studio.
  await run(
    `npm run build:cli && npm run build:types && npm pack --ignore-scripts --pack-destination "${folder}"`,
    ROOT,
  );
  const [tarball] = await readdir(folder);
  await writeFile(join(folder, "package.json"), '{ "type": "module" }');
  await run(`npm install --prefer-offline --no-audit --no-fund ./${tarball}`);
  await cp(installed("docs/examples"), folder, { recursive: true });
});
test.afterAll(() => rm(folder, { recursive: true, force: true }));

test("the package depends on just what its code imports, and on nothing that is large and optional", async () => {
  const { dependencies, peerDependencies } = JSON.parse(await readFile(installed("package.json"), "utf8"));
  const imported = new Set<string>();
  for (const file of await readdir(installed("dist/lib"))) {
    const code = await readFile(installed(`dist/lib/${file}`), "utf8");
    for (const [, name] of code.matchAll(/(?:^import .*|import\()"((?:@[\w.-]+\/)?\w[\w.-]*)["/]/gm))
      imported.add(name);
  }
  // A site hands onnxruntime-web to the library, and Node has its own copy.
  const declared = Object.keys({ ...dependencies, ...peerDependencies }).filter(
    (name) => name !== "onnxruntime-web",
  );
  expect(declared.sort()).toEqual([...imported].filter((name) => !isBuiltin(name)).sort());
  expect(await readdir(join(folder, "node_modules"))).not.toEqual(
    expect.arrayContaining([expect.stringMatching(/^(react|onnxruntime-node|node-av)$/)]),
  );
});

test("the installed command reconstructs a sample", async () => {
  const fewer = "--set megapixels=1 --set steps=2 --set layoutIterations=2 --set shell=false";
  expect(await run(`npx --no roomwright reconstruct sample:office --out result ${fewer}`)).toMatch(
    /Wrote \d+ objects/,
  );
  expect(await readdir(join(folder, "result"))).toEqual(["report.json", "scene.glb", "scene.roomwright"]);
});

test("the docs' examples compile strictly, run in Node and bundle for a browser", async () => {
  const compilerOptions = {
    strict: true,
    checkJs: true,
    noEmit: true,
    target: "es2023",
    module: "nodenext",
    typeRoots: [join(ROOT, "node_modules/@types")],
    types: ["node"],
  };
  // A site installs this itself.
  await symlink(
    join(ROOT, "node_modules/onnxruntime-web"),
    join(folder, "node_modules/onnxruntime-web"),
    "junction",
  );
  await writeFile(
    join(folder, "wrong.ts"),
    'import { PRESETS } from "roomwright";\n// @ts-expect-error\nPRESETS.best.seed = "1";',
  );
  await writeFile(
    join(folder, "tsconfig.json"),
    JSON.stringify({ compilerOptions, include: ["*.js", "*.ts"] }),
  );
  await run(`npx --no -- tsc --project "${folder}"`, ROOT);
  expect(await run(`node in-node.js "${FIXTURES.zip}"`)).toMatch(/coffee table: \d+ triangles/);

  const warnings: string[] = [];
  const rolldownOptions = {
    input: join(folder, "in-a-browser.js"),
    onwarn: ({ message }: { message: string }) => void warnings.push(message),
  };
  await build({
    root: folder,
    configFile: false,
    logLevel: "silent",
    build: { write: false, minify: false, rolldownOptions },
  });
  expect(warnings.filter((text) => /externalized.*roomwright.dist/.test(text))).toEqual([]);
});

test("the installed command serves the studio, whose page and worker run an extension", {
  tag: "@long",
}, async ({ studio, page }) => {
  const server = spawn(
    process.execPath,
    [installed("bin/roomwright.js"), "--port", "0", "--extension", "my-ideas.js"],
    { cwd: folder },
  );
  try {
    const [url] = String(await once(server.stdout, "data")).match(/http:\/\/127\.0\.0\.1:\d+\//) as string[];
    const asked: string[] = [];
    page.on("request", (request) => asked.push(request.url()));
    await page.goto(`${url}?extension=unasked.js`);
    await page.addStyleTag({ content: ".viewport { display: none }" });
    await studio.button("Open folder").waitFor();
    await studio.drop(FIXTURES.zip);
    await studio.finished();
    await page.getByRole("combobox", { name: "Fusion" }).selectOption({ label: "Witnesses first" });
    await expect(page.getByRole("region", { name: "Runs" })).toContainText("Witnesses first");
    await studio.finished();
    expect(asked.filter((address) => address.endsWith("/unasked.js"))).toEqual([]);
  } finally {
    server.kill();
  }
});
