// The board in play, and the search that runs beside it.

import type {
  BoardSetup,
  BoardView,
  Cell,
  ColourName,
  Found,
  Problem,
  ReviewView,
} from "../bindings/dropsolve";
import type { Step } from "../worker/calls";
import { Client, desk } from "../worker/client";
import { asProblem } from "../worker/protocol";

/** With no proof, the best play found in this time becomes the plan. */
const THINKING_MS = 1500;

export interface BoardState {
  /** All that the address holds. */
  setup?: BoardSetup;
  /** What that comes to. There is none while it is loading, or if it makes no game. */
  view?: BoardView;
  colours: ColourName[];
  /** What is wrong with the setup, or with the latest move that was tried. */
  problem?: Problem;
  isSearching: boolean;
  /** Whether the player has stopped the search. */
  isStopped: boolean;
  wantsCosts: boolean;
  /** Counts the boards, so that a new one is drawn afresh and not animated. */
  generation: number;
  /** Counts the steps that the player has taken. */
  steps: number;
}

export class BoardController {
  state: BoardState = {
    colours: [],
    isSearching: false,
    isStopped: false,
    wantsCosts: false,
    generation: 0,
    steps: 0,
  };
  private readonly searcher = new Client();
  private readonly reviewer = new Client();
  /** Counts the changes of position. What was asked for before the latest is of no use. */
  private epoch = 0;
  private isPlanDue = false;

  constructor(private readonly onChange: (state: BoardState) => void) {}

  /** Shows `setup`, even if it makes no game, so that it can be mended. */
  async load(setup: BoardSetup): Promise<void> {
    const epoch = this.leavePosition();
    const generation = this.state.generation + 1;
    this.searcher.prepare();
    this.update({ setup, view: undefined, problem: undefined, isStopped: false, generation });
    const [view, colours] = await Promise.allSettled([
      desk.call("startBoard", setup),
      desk.call("colourNames", setup.grid),
    ]);
    if (epoch !== this.epoch) {
      return;
    }
    this.update({ colours: colours.status === "fulfilled" ? colours.value : [] });
    if (view.status === "fulfilled") {
      this.arrive(view.value);
    } else {
      this.update({ problem: asProblem(view.reason) });
    }
  }

  async step(step: Step<Cell>): Promise<void> {
    const { view } = this.state;
    if (!view || (step === "best" && view.plan.length === 0)) {
      return;
    }
    const epoch = this.leavePosition();
    this.update({ steps: this.state.steps + 1 });
    const [next] = await Promise.allSettled([desk.call("stepBoard", step)]);
    const latest = next.status === "fulfilled" ? next.value : await desk.call("boardView");
    if (epoch === this.epoch) {
      this.update({ problem: next.status === "rejected" ? asProblem(next.reason) : undefined });
      this.arrive(latest);
    }
  }

  /** Makes the best play known the plan. */
  accept(): void {
    this.ask(desk.call("accept"));
  }

  /** It has a worker of its own, so the player may step back meanwhile. */
  review(setup: BoardSetup): Promise<ReviewView> {
    this.reviewer.stop();
    return this.reviewer.call("reviewBoard", setup);
  }

  setStopped(isStopped: boolean): void {
    this.update({ isStopped });
    this.settle();
    this.search();
  }

  setWantsCosts(wantsCosts: boolean): void {
    this.update({ wantsCosts, isStopped: this.state.isStopped && !wantsCosts });
    this.search();
  }

  private arrive(view: BoardView): void {
    const epoch = this.epoch;
    this.show(view);
    // Off the plan, there is nothing to follow without a search.
    this.update({ isStopped: this.state.isStopped && view.plan.length > 0 });
    this.search();
    setTimeout(() => epoch === this.epoch && this.settle(), THINKING_MS);
  }

  /** Ends the thinking: if there is no plan, the best play known becomes it. */
  private settle(): void {
    this.isPlanDue = true;
    this.learn([]);
  }

  /** Starts the search that the state calls for, in place of any other. */
  private search(): void {
    const { setup, view, isStopped, wantsCosts } = this.state;
    this.searcher.stop();
    const isDone = wantsCosts ? view?.areAllProven : view?.isSolved;
    if (!setup || !view || isDone || isStopped) {
      this.update({ isSearching: false });
      return;
    }
    this.update({ isSearching: true });
    this.searcher.onNews = (news) => "found" in news && this.learn(news.found);
    this.searcher
      .call("searchBoard", setup, wantsCosts)
      .catch((thrown) => this.update({ problem: asProblem(thrown) }))
      .finally(() => this.update({ isSearching: false }));
  }

  private learn(found: Found[]): void {
    if (this.state.view) {
      this.ask(desk.call("learn", found, this.isPlanDue));
    }
  }

  private async ask(call: Promise<BoardView>): Promise<void> {
    const epoch = this.epoch;
    const view = await call;
    if (epoch === this.epoch) {
      this.show(view);
    }
  }

  private show(view: BoardView): void {
    const { setup } = this.state;
    const { made: moves, plan, best } = view;
    this.update({ view, setup: setup && { ...setup, moves, plan, best } });
  }

  private leavePosition(): number {
    this.searcher.stop();
    this.isPlanDue = false;
    this.update({ isSearching: false });
    return ++this.epoch;
  }

  private update(change: Partial<BoardState>): void {
    this.state = { ...this.state, ...change };
    this.onChange(this.state);
  }
}
