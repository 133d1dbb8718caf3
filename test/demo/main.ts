import { readdirSync } from "node:fs";
import { type Scene, Stage } from "./stage.ts";

const folder = new URL("scenes/", import.meta.url);
const wanted = process.argv.slice(2);
const files = readdirSync(folder)
  .filter((file) => file.endsWith(".ts"))
  .filter((file) => wanted.length === 0 || wanted.some((name) => file.includes(name)));
const stage = new Stage();

console.log("Capsule at work: the real Claude Code client in a scratch project, driven offline by a scripted model.");
try {
  for (const [index, file] of files.sort().entries()) {
    const scene: Scene = (await import(new URL(file, folder).href)).default;
    stage.heading(`${index + 1}. ${scene.title}`);
    await scene.play(stage).finally(() => stage.clear());
  }
  console.log('\nTo use it in your own project, install it there and run "npx ch init". The README has the steps.');
} catch (error) {
  console.error((error as Error).message);
  process.exitCode = 1;
}
