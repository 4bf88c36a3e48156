import type { Core } from './core.js';
import { Warning } from './wasm/native.generated.js';

export function takeWarnings({ module, address }: Core): Warning[] {
  const warnings: Warning[] = [];
  module.scoped(() => {
    const into = module.temporary(Warning.size);
    while (module.c.palpa_world_next_warning(address, into, Warning.size))
      warnings.push(Warning.read(module.heap, into));
  });
  return warnings;
}
