// The server words and works out everything. These scripts only fetch it and put it in place.
import "./files.js";
import "./forms.js";
import "./navigation.js";
import "./sizes.js";
import "./steering.js";
import "./waiting.js";

document.dispatchEvent(new Event("pagechange"));
