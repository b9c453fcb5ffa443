// The board in play, and the search that runs beside it.

import type {
  BoardSetup,
  BoardView,
  Cell,
  ColourName,
  Found,
  Problem,
} from "../bindings/dropsolve";
import type { Step } from "../worker/calls";
import { Client, desk } from "../worker/client";
import { asProblem } from "../worker/protocol";

export interface BoardState {
  setup?: BoardSetup;
  /** There is none if the setup makes no game. */
  view?: BoardView;
  colours: ColourName[];
  /** What is wrong with the setup, or with the latest move that was tried. */
  problem?: Problem;
  isSearching: boolean;
  /** Counts the boards, so that a new one is drawn afresh and not animated. */
  generation: number;
}

export class BoardController {
  state: BoardState = { colours: [], isSearching: false, generation: 0 };
  private readonly searcher = new Client();
  /** Counts the changes of position. What was asked for before the latest is of no use. */
  private epoch = 0;
  /** The setup that is on its way to the desk. Steps on the board before it are dropped. */
  private loading: BoardSetup | undefined;

  constructor(private readonly onChange: (state: BoardState) => void) {}

  /** Shows `setup`, even if it makes no game, so that it can be mended. */
  async load(setup: BoardSetup, isToSolve: boolean, plan: Cell[] = []): Promise<void> {
    this.loading = setup;
    const epoch = this.leavePosition();
    this.searcher.prepare();
    this.update({ setup, view: this.state.view && { ...this.state.view, plan: [] } });
    const [view, colours] = await Promise.allSettled([
      desk.call("startBoard", setup),
      desk.call("colourNames", setup.grid),
    ]);
    if (epoch !== this.epoch) {
      return;
    }
    if (view.status === "rejected" && setup.moves.length > 0) {
      await this.load({ ...setup, moves: [] }, isToSolve);
      this.update({ problem: asProblem(view.reason) });
      return;
    }
    this.loading = undefined;
    this.update({
      view: view.status === "fulfilled" ? view.value : undefined,
      problem: view.status === "rejected" ? asProblem(view.reason) : undefined,
      colours: colours.status === "fulfilled" ? colours.value : [],
      generation: this.state.generation + 1,
    });
    if (plan.length > 0) {
      // A plan that does not fit the board is only ignored.
      await this.learn({ plan, isProven: false }, epoch).catch(() => {});
    }
    const isFollowingPlan = setup.moves.length > 0 && this.state.view?.outlook != null;
    if (isToSolve && !isFollowingPlan && epoch === this.epoch) {
      this.search();
    }
  }

  /**
   * A step ends the search, so that a plan does not change under someone who is following it. One
   * that leaves the plan starts another.
   */
  async step(step: Step<Cell>): Promise<void> {
    if (this.loading) {
      return;
    }
    const { generation } = this.state;
    const wasSearching = this.state.isSearching;
    const plan = this.state.view?.plan;
    const epoch = this.leavePosition();
    try {
      const view = await desk.call("stepBoard", step);
      if (this.loading || generation !== this.state.generation) {
        return;
      }
      const { setup } = this.state;
      this.update({ view, setup: setup && { ...setup, moves: view.made }, problem: undefined });
      const hasLeftPlan = Array.isArray(step) && String(view.made.at(-1)) !== String(plan?.[0]);
      if (epoch === this.epoch && (hasLeftPlan || !view.outlook)) {
        this.search();
      }
    } catch (thrown) {
      this.update({ problem: asProblem(thrown) });
      if (epoch === this.epoch && wasSearching) {
        this.search();
      }
    }
  }

  search(): void {
    const { setup, view } = this.state;
    if (!setup || !view || view.outlook?.isProven) {
      return;
    }
    const epoch = this.epoch;
    this.searcher.stop();
    this.update({ isSearching: true });
    this.searcher.onNews = (news) => "found" in news && this.learn(news.found, epoch);
    this.searcher
      .call("searchBoard", setup, view.plan)
      .then((found) => this.learn(found, epoch))
      .catch((thrown) => this.update({ problem: asProblem(thrown) }))
      .finally(() => epoch === this.epoch && this.update({ isSearching: false }));
  }

  /** The search has told of each better play as it found it, so none is lost. */
  stop(): void {
    this.searcher.stop();
    this.update({ isSearching: false });
  }

  /** Gives every legal move a cost. */
  async rank(): Promise<void> {
    const epoch = this.epoch;
    const view = await desk.call("rank");
    if (epoch === this.epoch) {
      this.update({ view });
    }
  }

  private async learn(found: Found, epoch: number): Promise<void> {
    const view = await desk.call("learn", found);
    if (epoch === this.epoch) {
      this.update({ view });
    }
  }

  private leavePosition(): number {
    this.stop();
    return ++this.epoch;
  }

  private update(change: Partial<BoardState>): void {
    this.state = { ...this.state, ...change };
    this.onChange(this.state);
  }
}
