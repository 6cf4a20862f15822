/** @import {Adapter} from "../types" */
import { generic } from "./generic.mjs";

/** @returns {Adapter} */
export const adapter = () => generic;
