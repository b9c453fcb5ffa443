import { render } from "preact";
import { App } from "./App";
import { keepFocus } from "./parts/input";

const root = document.getElementById("page");
if (root) {
  render(<App />, root);
  keepFocus(root);
}
