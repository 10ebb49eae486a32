export interface ErrorDetails {
  status?: number;
  docUrl?: string;
  retryable?: boolean;
  retryAfterSeconds?: number;
  jobId?: string;
  cause?: unknown;
}

/** The API refused a call, or (`connection_failed`, `timeout`) no answer arrived. */
export class AretticApiError extends Error {
  override readonly name = "AretticApiError";
  /** A code from the server's /docs/errors, such as `price_above_max`. */
  readonly code: string;
  /** The HTTP status, where there was a response. */
  readonly status: number | undefined;
  /** The code's entry in the manual. */
  readonly docUrl: string | undefined;
  /** Whether sending the same request later can work. */
  readonly retryable: boolean;
  /** How long to wait first, where the server knows. */
  readonly retryAfterSeconds: number | undefined;
  /** For a purchase, the key that repeats it without paying twice. */
  idempotencyKey: string | undefined;
  /** The job that the call ran into, or gave up waiting for. */
  jobId: string | undefined;

  constructor(code: string, message: string, details: ErrorDetails = {}) {
    super(message, details.cause === undefined ? undefined : { cause: details.cause });
    this.code = code;
    this.status = details.status;
    this.docUrl = details.docUrl;
    this.retryable = details.retryable ?? false;
    this.retryAfterSeconds = details.retryAfterSeconds;
    this.jobId = details.jobId;
  }
}

/** Adds to the message, and to the stack, which is what Node prints of an uncaught error. */
export function advise(error: Error, advice: string): void {
  const before = error.message;
  error.message = `${before} ${advice}`;
  error.stack = error.stack?.replace(before, () => error.message);
}
