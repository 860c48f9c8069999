// `link` is the offset of the two addresses in each member.
import { Chain } from "./layout";

export function append(chain: Chain, member: usize, link: usize): void {
  const last = chain.last;
  store<usize>(member + link, last);
  store<usize>(member + link, 0, 4);
  if (last) store<usize>(last + link, member, 4);
  else chain.first = member;
  chain.last = member;
}

export function unlink(chain: Chain, member: usize, link: usize): void {
  const previous = load<usize>(member + link);
  const next = load<usize>(member + link, 4);
  if (previous) store<usize>(previous + link, next, 4);
  else chain.first = next;
  if (next) store<usize>(next + link, previous);
  else chain.last = previous;
}
