import type { Complaint } from "./wasm/pokets_web.js";

/** A cause and its remedy. */
export class Failure extends Error {
  readonly remedy: string | undefined;
  readonly wantsCrc32: boolean;

  constructor(complaint: Partial<Complaint>) {
    super(complaint.cause);
    this.remedy = complaint.remedy;
    this.wantsCrc32 = complaint.wantsCrc32 ?? false;
  }
}
