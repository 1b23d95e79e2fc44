import type { Complaint, Way } from "./wasm/pokets_web.js";

/** A cause and its remedy. */
export class Failure extends Error {
  readonly remedy: string | undefined;
  readonly way: Way | undefined;

  constructor(complaint: Partial<Complaint>) {
    super(complaint.cause);
    this.remedy = complaint.remedy;
    this.way = complaint.way;
  }
}
