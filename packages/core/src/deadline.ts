export class TimeLimitError extends Error {
  constructor(ms: number) {
    super(`it did not answer within ${ms / 1000} s`);
  }
}

/** Runs work that is given up, and told so through its signal, after `ms`. */
export async function withTimeLimit<Result>(
  ms: number,
  work: (signal: () => AbortSignal) => Promise<Result>,
): Promise<Result> {
  let controller: AbortController | undefined;
  const control = (): AbortController => (controller ??= new AbortController());
  let timer: NodeJS.Timeout | undefined;
  const expiry = new Promise<never>((_, reject) => {
    timer = setTimeout(() => {
      const error = new TimeLimitError(ms);
      reject(error);
      control().abort(error);
    }, ms);
  });
  try {
    return await Promise.race([work(() => control().signal), expiry]);
  } finally {
    clearTimeout(timer);
  }
}
