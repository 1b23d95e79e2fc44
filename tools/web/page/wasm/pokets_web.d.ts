/** What the crate in ../../src exports. The build puts the module itself here. */

type Bytes = Uint8Array<ArrayBuffer>;

/** What every function throws. */
export interface Complaint {
  cause: string;
  remedy?: string | undefined;
  wantsCrc32?: boolean;
}

export interface Source {
  readonly name: string;
  readonly size: number;
  /** The next bytes, and none at the end. */
  next(most: number): Uint8Array;
}

export interface Found {
  name: string;
  fileName: string;
  bytes: Bytes;
  crc32: string;
  layout: string | undefined;
  contents: {
    files: [path: string, size: number][];
    starts: string[];
    unplayable: Complaint | undefined;
  };
}

export interface Recipe {
  start: string | undefined;
  title: string | undefined;
  layout: string;
  format: string;
  enlarge: boolean;
}

export interface Made {
  bytes: Bytes;
  width: number;
  height: number;
  length: number;
  crc32: string;
  start: string | undefined;
  warnings: string[];
}

export interface Program {
  name: string;
  bytes: Bytes;
  start: string;
}

export interface Change {
  path: string;
  bytes: Uint8Array | undefined;
}

export interface Version {
  key: string;
  identity: string;
}

export interface Identified {
  version: Version;
  stores: string[];
  predecessor: Version | undefined;
}

export interface Disk {
  zip: Bytes;
  sizes: [path: string, size: number][];
  endMark: string;
}

export default function initialise(): Promise<unknown>;

export function open(picture: Source, crc32: string | undefined): Found;

export function checkLimits(files: Source[]): void;
export function candidates(folder: string | undefined, files: Source[]): string[];
export function make(
  folder: string | undefined,
  files: Source[],
  cover: Source | undefined,
  recipe: Recipe,
  progress: { report(share: number): void },
): Made;

export function identify(program: Program, played: Version[]): Identified;
export function inherit(old: Version, current: Version, changes: Change[]): Change[];
export function install(program: Program, key: string, changes: Change[]): Disk;
export function written(zip: Uint8Array): Change[];
