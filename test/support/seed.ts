import fc from "fast-check";

fc.configureGlobal({ seed: Number(process.env.KEEL_SEED ?? 1) });
