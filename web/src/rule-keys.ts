// Written by scripts/write-options from the table in src/api/options.cpp. Do not edit.
export const ruleKeys = ["puzzle", "rules", "size", "mask", "states", "symbols", "press", "moves", "reversible", "ends", "locked", "wrap", "goal", "mode", "moves-format", "pieces"] as const;
export const ruleFlags = ["reversible", "wrap"] as const;
