export class TimeLimitError extends Error {
  constructor(ms: number) {
    super(`it did not answer within ${ms / 1000} s`);
  }
}

/** Runs work that is given up, and told so through its signal, after `ms`. */
export function withTimeLimit<Result>(
  ms: number,
  work: (signal: () => AbortSignal) => Promise<Result>,
): Promise<Result> {
  let controller: AbortController | undefined;
  const control = (): AbortController => (controller ??= new AbortController());
  return new Promise((resolve, reject) => {
    let timer: NodeJS.Timeout | undefined;
    let hasEnded = false;
    const end = (): void => {
      hasEnded = true;
      if (timer) clearTimeout(timer);
    };
    const expire = (): void => {
      const error = new TimeLimitError(ms);
      reject(error);
      control().abort(error);
    };
    // Most work ends without ever waiting, and a process's first timer is slow to set up.
    process.nextTick(() => {
      if (!hasEnded) timer = setTimeout(expire, ms);
    });
    work(() => control().signal)
      .then(resolve, reject)
      .then(end);
  });
}
