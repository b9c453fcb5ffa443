// The page's side of a worker. The library runs only in workers, so the page is never blocked.

import type { calls } from "./calls";
import type { News, Reply, Request } from "./protocol";

/** The bundler fills these in. */
declare const WORKER_SOURCE: string;
declare const ZIPPED_WASM: string;

type Calls = typeof calls;

interface Waiting {
  resolve: (result: never) => void;
  reject: (problem: unknown) => void;
}

const script = URL.createObjectURL(new Blob([WORKER_SOURCE], { type: "text/javascript" }));
const wasm = unzip(ZIPPED_WASM);

async function unzip(base64: string): Promise<ArrayBuffer> {
  const binary = atob(base64);
  const bytes = new Uint8Array(binary.length).map((_, index) => binary.charCodeAt(index));
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  return new Response(stream).arrayBuffer();
}

export class Client {
  onNews: (news: News) => void = () => {};
  private worker: Promise<Worker> | undefined;
  private waiting = new Map<number, Waiting>();
  private latestId = 0;

  /** Starts the worker, unless it is there already. */
  prepare(): Promise<Worker> {
    this.worker ??= this.start();
    return this.worker;
  }

  /** Calls are answered in order. One that fails rejects with a problem. */
  call<Name extends keyof Calls>(
    name: Name,
    ...args: Parameters<Calls[Name]>
  ): Promise<ReturnType<Calls[Name]>> {
    const id = ++this.latestId;
    const worker = this.prepare();
    return new Promise((resolve, reject) => {
      this.waiting.set(id, { resolve, reject });
      worker.then((started) => started.postMessage({ id, name, args } satisfies Request), reject);
    });
  }

  /**
   * Ends the calls that are running, which then never settle. A page that is opened from a file can't
   * share memory with a worker, so there is no way to ask one to stop.
   */
  stop(): void {
    if (this.waiting.size > 0) {
      this.worker?.then((worker) => worker.terminate());
      this.worker = undefined;
      this.waiting = new Map();
    }
  }

  private async start(): Promise<Worker> {
    const waiting = this.waiting;
    const worker = new Worker(script);
    worker.onmessage = ({ data }: MessageEvent<Reply>): void => {
      if (waiting === this.waiting) {
        this.receive(data);
      }
    };
    worker.postMessage({ wasm: await wasm } satisfies Request);
    return worker;
  }

  private receive(reply: Reply): void {
    if ("news" in reply) {
      this.onNews(reply.news);
      return;
    }
    const caller = this.waiting.get(reply.id);
    this.waiting.delete(reply.id);
    if ("problem" in reply) {
      caller?.reject(reply.problem);
    } else {
      caller?.resolve(reply.result as never);
    }
  }
}

/** For all that is quick. It is never stopped. */
export const desk = new Client();
