import type { ComponentType, JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import {
  addressOf,
  type Fields,
  PAGES,
  type PageName,
  type PageProps,
  parseAddress,
  setAddress,
} from "./address";
import { BoardPage } from "./board/BoardPage";
import { ContestPage } from "./contest/ContestPage";
import { HandPage } from "./hand/HandPage";
import { TablePage } from "./table/TablePage";

interface Tab {
  game: string;
  title: string;
  Page: ComponentType<PageProps>;
}

const TABS: Record<PageName, Tab> = {
  board: { game: "Bubbles", title: "Board", Page: BoardPage },
  hand: { game: "Rtetris", title: "Hand", Page: HandPage },
  table: { game: "Rtetris", title: "Table", Page: TablePage },
  contest: { game: "Either", title: "Contest file", Page: ContestPage },
};

type ByPage<T> = Partial<Record<PageName, T>>;

/** The tabs, and the pages that have been visited. Each keeps its work while another is shown. */
export function App(): JSX.Element {
  const [first] = useState(() => parseAddress(location.hash));
  const [shown, setShown] = useState(first.page);
  const [arrivals, setArrivals] = useState<ByPage<Fields>>({ [first.page]: first.fields });
  const [links, setLinks] = useState<ByPage<string>>({});
  const latestLinks = useRef(links);
  latestLinks.current = links;
  /** It is ahead of `arrivals` until the next render. */
  const latestArrivals = useRef(arrivals);

  useEffect(() => {
    const arrive = (): void => {
      const { page, fields } = parseAddress(location.hash);
      setShown(page);
      if (addressOf(page, fields) !== latestLinks.current[page]) {
        latestArrivals.current = { ...latestArrivals.current, [page]: fields };
        setArrivals(latestArrivals.current);
      }
    };
    // This comes as the address changes. By `hashchange`, a search may have written over it.
    addEventListener("popstate", arrive);
    return () => removeEventListener("popstate", arrive);
  }, []);

  const remember = (page: PageName, fields: Fields, isNew: boolean): void => {
    // The person has gone to another case, and this is late news of the last.
    if (arrivals[page] !== latestArrivals.current[page]) {
      return;
    }
    const link = addressOf(page, fields);
    setLinks((all) => ({ ...all, [page]: link }));
    if (parseAddress(location.hash).page === page) {
      setAddress(link, isNew);
    }
  };

  return (
    <>
      <header class="masthead">
        <h1>
          <span class="logo" aria-hidden="true" />
          dropsolve
        </h1>
        <p class="hint tagline">Finds the best play in SameGame, its relatives, and Rtetris.</p>
        <nav aria-label="Pages">
          {PAGES.map((page) => (
            <a
              key={page}
              href={links[page] ?? `#${page}`}
              aria-current={page === shown ? "page" : undefined}
            >
              <small>{TABS[page].game}</small> {TABS[page].title}
            </a>
          ))}
        </nav>
      </header>
      <main>
        {PAGES.map((page) => {
          const { Page } = TABS[page];
          const arrival = arrivals[page];
          return (
            <div key={page} id={`${page}-page`} hidden={page !== shown}>
              {arrival && (
                <Page
                  arrival={arrival}
                  isShown={page === shown}
                  remember={(fields, isNew = false) => remember(page, fields, isNew)}
                />
              )}
            </div>
          );
        })}
      </main>
    </>
  );
}
