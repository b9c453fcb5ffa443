// A worker: it is sent the WebAssembly, and then answers calls in order.

import { initSync } from "../bindings/dropsolve";
import { calls } from "./calls";
import { asProblem, type Reply, type Request } from "./protocol";

let failureToStart: unknown;

function answer(name: string, args: unknown[]): unknown {
  if (failureToStart) {
    throw `This browser can't run the solver, which needs WebAssembly with SIMD (${failureToStart})`;
  }
  return Reflect.apply(calls[name as keyof typeof calls], calls, args);
}

self.onmessage = ({ data }: MessageEvent<Request>): void => {
  if ("wasm" in data) {
    try {
      initSync({ module: data.wasm });
    } catch (thrown) {
      failureToStart = thrown;
    }
    return;
  }
  try {
    postMessage({ id: data.id, result: answer(data.name, data.args) } satisfies Reply);
  } catch (thrown) {
    postMessage({ id: data.id, problem: asProblem(thrown) } satisfies Reply);
  }
};
