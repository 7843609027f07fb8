// Which part of the review page is shown. It is kept in the address, so that Back, links and reloads work.

import { useEffect, useState } from "preact/hooks";

export interface Route {
  player?: number;
  review?: number;
  move?: number;
}

export function linkTo(route: Route): string {
  const known = Object.entries(route).filter(([, value]) => value !== undefined);
  return `#${new URLSearchParams(known.map(([name, value]) => [name, String(value)]))}`;
}

/** The route, and a function that changes its move without adding to the browser's history. */
export function useRoute(): [Route, (move: number) => void] {
  const [route, setRoute] = useState(routeInAddress);
  useEffect(() => {
    const follow = (): void => {
      setRoute(routeInAddress());
      scrollTo(0, 0);
    };
    addEventListener("hashchange", follow);
    return () => removeEventListener("hashchange", follow);
  }, []);
  const showMove = (move: number): void => {
    setRoute({ ...route, move });
    history.replaceState(null, "", linkTo({ ...route, move }));
  };
  return [route, showMove];
}

function routeInAddress(): Route {
  const fields = new URLSearchParams(location.hash.slice(1));
  const number = (name: string): number | undefined =>
    /^\d+$/.test(fields.get(name) ?? "") ? Number(fields.get(name)) : undefined;
  return { player: number("player"), review: number("review"), move: number("move") };
}
