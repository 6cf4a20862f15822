import "./core.mjs";
import { registerInterface } from "./ui/index.mjs";

Hooks.once("init", registerInterface);
