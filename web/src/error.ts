/** A failure or a warning: where it is, what is wrong and what to do about it. */
export class ActorfxError extends Error {
  override readonly name = 'ActorfxError';
  /** Empty when no file is involved. */
  readonly file: string;
  /** From 1; 0 when unknown. */
  readonly line: number;
  override readonly cause: string;
  readonly cure: string;

  constructor(cause: string, cure: string, file = '', line = 0) {
    const place = file === '' ? '' : `${file}${line > 0 ? `:${String(line)}` : ''}: `;
    super(`${place}${cause}.${cure === '' ? '' : ` ${cure}${/[.?]$/.test(cure) ? '' : '.'}`}`);
    this.file = file;
    this.line = line;
    this.cause = cause;
    this.cure = cure;
  }
}
