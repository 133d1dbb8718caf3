import { splitPath } from "./path.ts";

const EXTENSIONS = [
  "js jsx mjs cjs ts tsx mts cts vue svelte astro coffee",
  "c h cc cpp cxx c++ hh hpp hxx ino cu cuh m mm rs go zig nim swift",
  "java kt kts scala sc groovy gradle cs fs fsx vb dart sol",
  "py pyi pyw pyx rb rake php pl pm lua luau r jl ex exs erl hrl cr gd",
  "hs elm ml mli clj cljs cljc lisp el scm rkt",
  "sh bash zsh ksh fish ps1 psm1",
].join(" ");

/**
 * Whether the project-relative path names program code, a test included. Data, configuration, prose, markup and
 * style sheets are not code. Nor is SQL, whose long files are mostly dumps and migrations.
 */
export function isSourceFile(path: string): boolean {
  const extension = /.\.([\w+]+)$/.exec(splitPath(path).name)?.[1];
  return extension !== undefined && ` ${EXTENSIONS} `.includes(` ${extension.toLowerCase()} `);
}
