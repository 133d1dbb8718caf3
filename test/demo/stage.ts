import { styleText } from "node:util";
import { createProject, type Project, type ProjectOptions } from "@capsule-hooks/testing";

/** A file in `scenes/` exports one as its default. Scenes play in the order of their file names. */
export interface Scene {
  title: string;
  play(stage: Stage): Promise<void>;
}

const MAX_LINES = 14;
const WIDTH = 110;

const paint = (style: Parameters<typeof styleText>[0], text: string): string =>
  styleText(style, text, { stream: process.stdout });

/** Where a scene sets up its project and tells what happened. */
export class Stage {
  readonly #projects: Project[] = [];

  /** A scratch git repository, after `ch init`. */
  async project(options: ProjectOptions = {}): Promise<Project> {
    const project = createProject({ git: true, ...options });
    this.#projects.push(project);
    await project.init();
    return project;
  }

  heading(text: string): void {
    console.log(`\n${paint("bold", text)}`);
  }

  /** What Claude or the user does. */
  act(text: string): void {
    console.log(`\n  ${paint("cyan", "▸")} ${text}`);
  }

  /** What really came of it. */
  show(label: string, text: string): void {
    const plain = this.#projects.reduce((rest, { root }) => rest.replaceAll(`${root}/`, ""), text);
    const reason = plain.replace(/^\w+:\w+ hook error: /, "");
    const lines = reason
      .replace(/^\s*\n/, "")
      .split("\n")
      .flatMap((line) => line.match(new RegExp(`.{1,${WIDTH}}(\\s|$)|.{${WIDTH}}`, "g")) ?? []);
    const shown =
      lines.length > MAX_LINES ? [...lines.slice(0, MAX_LINES), `… ${lines.length - MAX_LINES} more lines`] : lines;
    console.log(
      [`    ${paint("yellow", label)}`, ...shown.map((line) => `    ${paint("dim", "│")} ${line.trimEnd()}`)].join(
        "\n",
      ),
    );
  }

  /** Ends the demo if what it is about to claim did not happen. */
  expect(isTrue: unknown, claim: string): void {
    if (!isTrue) throw new Error(`The demo expected that ${claim}. Run "npm test" to find what is broken.`);
  }

  clear(): void {
    for (const project of this.#projects.splice(0)) project.dispose();
  }
}
