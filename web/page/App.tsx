import type { ComponentType, JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import {
  addressOf,
  type Fields,
  PAGES,
  type PageName,
  type PageProps,
  parseAddress,
} from "./address";
import { BoardPage } from "./board/BoardPage";
import { ContestPage } from "./contest/ContestPage";
import { HandPage } from "./hand/HandPage";
import { TablePage } from "./table/TablePage";

const TABS: Record<PageName, { title: string; Page: ComponentType<PageProps> }> = {
  board: { title: "Board", Page: BoardPage },
  hand: { title: "Hand", Page: HandPage },
  table: { title: "Table", Page: TablePage },
  contest: { title: "Contest file", Page: ContestPage },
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

  useEffect(() => {
    const arrive = (): void => {
      const { page, fields } = parseAddress(location.hash);
      setShown(page);
      if (addressOf(page, fields) !== latestLinks.current[page]) {
        setArrivals((all) => ({ ...all, [page]: fields }));
      }
    };
    addEventListener("hashchange", arrive);
    return () => removeEventListener("hashchange", arrive);
  }, []);

  const remember = (page: PageName, fields: Fields, isNew: boolean): void => {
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
        <nav aria-label="Pages">
          {PAGES.map((page) => (
            <a
              key={page}
              href={links[page] ?? `#${page}`}
              aria-current={page === shown ? "page" : undefined}
            >
              {TABS[page].title}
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
      <footer>Everything is solved on this device, and nothing leaves it.</footer>
    </>
  );
}

function setAddress(link: string, isNew: boolean): void {
  try {
    history[isNew ? "pushState" : "replaceState"](null, "", link);
  } catch {
    // Safari refuses more than a few changes a second. The next one catches up.
  }
}
