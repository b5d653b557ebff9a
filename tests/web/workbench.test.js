import { runPageTests } from "./browsers.js";
import "./drawing_cases.js";
import "./arranging_cases.js";
import "./draft_model_cases.js";
import "./game_file_cases.js";
import "./library_cases.js";
import "./saving_cases.js";

runPageTests();
