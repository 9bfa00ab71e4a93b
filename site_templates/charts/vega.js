// Vega, with Vega-Lite's compiler, tooltips, and an interpreter for expressions.

import { loader, parse, View } from "vega";
import { expressionInterpreter } from "vega-interpreter";
import { compile } from "vega-lite";
import { Handler as Tooltips } from "vega-tooltip";

document.currentScript.provided = { compile, expressionInterpreter, loader, parse, Tooltips, View };
