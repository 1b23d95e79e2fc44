/** The site's own address, for a label's link. */

/** Names that lead nowhere for those who get the picture: numbers, single words, and the endings kept for private use. */
const PRIVATE = /^[\d.]+$|^\[|^[^.]+\.?$|\.(localhost|local|lan|home|internal|intranet|corp|test|arpa)\.?$/;
/** A label's link may have this many bytes. */
const LONGEST = 100;

export function publicAddress(): string | undefined {
  const { protocol, hostname, origin, pathname } = location;
  const address = origin + pathname.replace(/\/index\.html$/, "/");
  return /^https?:$/.test(protocol) && !PRIVATE.test(hostname) && address.length <= LONGEST ? address : undefined;
}
