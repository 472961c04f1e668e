/* global addToLibrary, Module, UTF8ToString */
addToLibrary({
  minflip_report__deps: ["$UTF8ToString"],
  minflip_report: (json) => Module["onReport"](UTF8ToString(json)),
});
