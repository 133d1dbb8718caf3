import type { CapsuleConfig } from "./define-config.d.mts";

export const defineConfig = (config: CapsuleConfig): CapsuleConfig => config;
