import { execFileSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";

const edit = (path, line) => `--- a/${path}\n+++ b/${path}\n@@ -1 +1 @@\n-${line}\n+changed\n`;
const gitDiff = (path, rest) => `diff --git a/${path} b/${path}\n${rest}`;
const FIX = gitDiff("src/a.ts", edit("src/a.ts", "const a = 1;"));

const FILES = {
  ".gitignore": "dist/\n*.pyc\n",
  "p.json": '{ "name": "scratch" }\n',
  "README.md": "a title\n",
  "src/a.ts": "const a = 1;\n",
  "src/b.ts": "const b = 2;\nconst a = 0;\n",
  "src/lib/c.ts": "const c = 3; // a\n",
  "src/lib/c.pyc": "compiled\n",
  "src/my file.ts": "const a = 4;\n",
  "src/笔记.ts": "const a = 5;\n",
  "docs/guide.md": "a guide\n",
  "docs/list.txt": "src/a.ts\nsrc/b.ts\n",
  "dist/out.js": "built\n",
  "tools/generate.sh": "echo generated > src/a.ts\n",
  "patches/fix.patch": FIX,
  "patches/docs.patch": gitDiff("docs/guide.md", edit("docs/guide.md", "a guide")),
  "patches/delete.patch": "--- a/src/a.ts\n+++ /dev/null\n@@ -1 +0,0 @@\n-const a = 1;\n",
  "patches/rename.patch":
    "diff --git a/src/a.ts b/src/z.ts\nsimilarity index 100%\nrename from src/a.ts\nrename to src/z.ts\n",
  "patches/quoted.patch": edit("NAME", "const a = 5;").replace(
    /(.)\/NAME/g,
    String.raw`"$1/src/\347\254\224\350\256\260.ts"`,
  ),
  "patches/mail.patch": `From: PACE Control <pace@example.invalid>\nSubject: [PATCH] Change a\n\n---\n${FIX}`,
};

/**
 * Makes `root` the git repository that the table of commands assumes: code under src/, prose under docs/ and an
 * ignored dist/. Commands run in `root`; some write to `$TMPDIR`, which lies outside it.
 */
export function layOutRepository(root) {
  for (const [name, text] of Object.entries(FILES)) {
    mkdirSync(dirname(join(root, name)), { recursive: true });
    writeFileSync(join(root, name), text);
  }
  for (const args of [["init"], ["add", "-A"], ["commit", "-m", "Start"]]) {
    execFileSync("git", args, { cwd: root, stdio: "ignore" });
  }
}
