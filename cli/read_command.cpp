#include <fmt/format.h>

#include "commands.hpp"
#include "io/read/picture_file.hpp"
#include "io/text/text.hpp"
#include "io/write/reading_output.hpp"

namespace minflip::cli {
namespace {

std::string help_to_give(const Arguments& arguments) {
  std::vector<std::string> options;
  for (const char* name : {"size", "states", "corners"})
    if (!arguments.settings.has(name)) options.push_back(fmt::format("--{}", name));
  return options.empty() ? "" : fmt::format("; {} may help", detail::listed(options, " or "));
}

// The text of a board does not say its rules.
void tell_rules(const PictureReading& reading, Session& session) {
  const std::size_t looks = reading.colours.size();
  session.tell(detail::look_words(reading));
  std::string options = reading.press.empty() ? "" : " --press " + reading.press;
  if (looks > 2) options += fmt::format(" --states {}, if a press goes round just these, in this order", looks);
  if (!options.empty()) session.tell("solve it with" + options);
  if (looks == 1) session.tell("if they are all lit, solve it with --goal on");
}

}  // namespace

void read_command(const Arguments& arguments, Session& session) {
  const std::string path = arguments.operand_or("-"), name = source_name(path);
  PictureReading reading;
  try {
    if (path == "-" && platform::is_terminal(platform::standard_input))
      throw InputError("give a picture, as in 'minflip read screenshot.png'");
    reading = read_picture(detail::read_picture_file(session.source(path), name), arguments.options().read);
  } catch (const InputError& error) {
    if (arguments.json) session.out() << to_json(PictureReading{.doubt = error.cause()});
    throw;
  }
  if (arguments.json) session.out() << to_json(reading);
  if (!reading.doubt.empty())
    return session.report_error(fmt::format("{}: {}{}", name, reading.doubt, help_to_give(arguments)));
  if (arguments.json) return;
  session.out() << to_text(reading);
  tell_rules(reading, session);
}

}  // namespace minflip::cli
