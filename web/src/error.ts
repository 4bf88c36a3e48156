export type ErrorCode = 'argument' | 'staleId' | 'state' | 'memory' | 'engine';

/** What every call throws. The message names the cause. */
export class PalpaError extends Error {
  override readonly name = 'PalpaError';

  constructor(
    readonly code: ErrorCode,
    message: string,
    options?: ErrorOptions,
  ) {
    super(message, options);
  }
}

export function expected(name: string, what: string, value: unknown): PalpaError {
  return new PalpaError('argument', `${name} must be ${what}, got ${describe(value)}`);
}

function describe(value: unknown): string {
  if (typeof value === 'string') return `"${value}"`;
  if (Array.isArray(value)) return 'an array';
  return typeof value === 'object' && value !== null ? 'an object' : String(value);
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
