import { setFlagsFromString } from "node:v8";

// A long scan keeps every core busy, and spends its time in native code. Inlining would take more from it, in time to
// compile, than it gives back. The flag holds for all threads.
setFlagsFromString("--no-turbo-inlining");
