import { on } from "./dom.js";

on("click", "#print-now", () => print());
