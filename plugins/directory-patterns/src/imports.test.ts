import { expect, test } from "vitest";
import { importsIn, isImportOf } from "./imports.ts";

const imports = (forbidden: string, name: string, text: string) =>
  importsIn(`src/ui/${name}`, text).some(({ modules }) =>
    modules.some((module) => isImportOf(forbidden, module, `src/ui/${name}`)),
  );

test.each([
  ["pg", "a.ts", 'import { a,\n b } from "pg";'],
  ["pg", "a.ts", "import 'pg/lib/client.js'"],
  ["pg", "a.js", "const a = require(`pg`), b = 1;"],
  ["pg", "a.ts", 'await import("pg")'],
  ["fs", "a.ts", 'export * from "node:fs/promises";'],
  ["@aws-sdk/*", "a.ts", 'import a from "@aws-sdk/client-s3";'],
  ["src/db", "a.ts", 'import a from "../db/client.ts";'],
  ["src/db/**", "a.ts", 'import a from "../db";'],
  ["src/db/client.ts", "a.ts", 'import a from "@/db/client";'],
  ["../db", "a.ts", 'import a from "../db/client";'],
  ["lodash.get", "a.ts", 'import a from "lodash.get";'],
  ["requests", "a.py", "import os, requests.auth as a"],
  ["os.path", "a.py", "from os import (\n  sep,\n  path,\n)"],
  ["src/db", "a.py", "from ..db import client"],
  ["src.db", "a.py", "from .. import db"],
  ["database/sql", "a.go", 'import (\n  "fmt"\n  s "database/sql"\n)'],
  ["std::fs", "a.rs", "use std::{io, fs::File};"],
  ["java.sql", "A.java", "import static java.sql.Types.*;"],
  ["stdio.h", "a.c", "#include <stdio.h>"],
])("%s is imported in %s by %j", (forbidden, name, text) => expect(imports(forbidden, name, text)).toBe(true));

test.each([
  ["pg", "a.ts", '// import a from "pg";\n/* require("pg") */'],
  ["pg", "a.ts", `const hint = "import a from 'pg'";`],
  ["pg", "a.ts", 'import a from "pg-format"; import b from "./pg"; import c from "x/pg";'],
  ["pg", "a.ts", 'Buffer.from("pg"); db.from("pg"); const from = "pg";'],
  ["lodash", "a.ts", 'import a from "lodash.get";'],
  ["src/db", "a.ts", 'import a from "./db"; import b from "../dbx";'],
  ["requests", "a.py", '"""\nimport requests\n"""\nfrom app import requests'],
])("%s is not imported in %s by %j", (forbidden, name, text) => expect(imports(forbidden, name, text)).toBe(false));
