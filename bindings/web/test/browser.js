// A Chromium, and a server on localhost for the installed package.

import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname } from "node:path";
import { chromium } from "playwright-core";

const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css" };
const root = new URL("..", import.meta.resolve("keyloom"));

/** `pages` are served by their paths, beside the package's files. */
export async function start(pages) {
  const server = createServer(async (request, response) => {
    const { pathname } = new URL(request.url, "http://localhost");
    const body = pages[pathname] ?? (await readFile(new URL(`.${pathname}`, root)).catch(() => {}));
    const type = TYPES[extname(pathname)] ?? "application/octet-stream";
    response.writeHead(body ? 200 : 404, { "content-type": type }).end(body);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const browser = await chromium.launch({
    executablePath:
      process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim(),
    args: ["--disable-gpu", "--disable-quic"],
  });
  return {
    /** Opens a page with storage of its own. An error in the page fails the test. */
    async open(test, path, before = () => {}) {
      const context = await browser.newContext({ viewport: { width: 960, height: 640 } });
      const errors = [];
      context.setDefaultTimeout(120_000);
      context.on("weberror", (error) => errors.push(error.error()));
      test.after(async () => {
        await context.close();
        if (errors.length > 0) throw errors[0];
      });
      await context.addInitScript(before);
      const page = await context.newPage();
      await page.goto(`http://127.0.0.1:${server.address().port}${path}`);
      return page;
    },
    async stop() {
      await browser.close();
      server.close();
    },
  };
}
