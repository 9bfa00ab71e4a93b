// The part of Plotly for charts on two axes, which is less than a third of the whole.

import Plotly from "plotly.js-cartesian-dist-min";

document.currentScript.provided = Plotly;
