// The calls of the package: web/package/index.ts declares them.
#include <cstring>
#include <nlohmann/json.hpp>

#include "binding.hpp"

extern "C" int minflip_report(const char* json);  // in report.js; nonzero stops the work

namespace minflip::web {
namespace {

constexpr std::uint64_t default_memory = std::uint64_t{512} << 20;  // a phone ends a tab that takes much more

std::string with_underscores(std::string_view name) {
  std::string word(name);
  std::ranges::replace(word, '-', '_');
  return word;
}

std::string option_in_use(std::string_view name, std::string_view value) {
  return '`' + with_underscores(name) + (value.empty() ? "" : ": \"" + std::string(value) + '"') + '`';
}

// The fields of InputError, in web/package/core.ts.
Json error_fields(const InputError& error) {
  constexpr Spelling spelling = {with_underscores, option_in_use};
  Json fields{{"message", error.message(spelling)}, {"cause", error.cause()}};
  const auto set_if_known = [&](const char* key, const std::string& text) {
    if (!text.empty()) fields[key] = text;
  };
  set_if_known("option", with_underscores(error.option()));
  set_if_known("source", error.source());
  set_if_known("advice", error.advice().worded(spelling));
  set_if_known("advised_option", with_underscores(error.advice().option()));
  if (error.line() != 0) fields["line"] = error.line();
  return fields;
}

template <typename Value>
void set_if(Json& json, const char* key, const std::optional<Value>& value) {
  if (value) json[key] = *value;
}

// One piece of work, which reports to JavaScript and may be stopped by it. What the command would print goes to
// JavaScript as text, under the key "printed".
class Work {
 public:
  Work(const std::string& call, const Json& request, Settings& settings)
      : request_(request), settings_(settings), limits_(settings.options().limits), is_hint_(call == "hint") {
    if (limits_.memory == 0) limits_.memory = default_memory;
    limits_.threads = 1;
    limits_.stop = &stop_;
    limits_.warn = [this](const std::string& warning) { report({{"warning", warning}}); };
    limits_.progress = [this](const Progress& progress) { report_progress(progress); };
  }

  Json solve() {
    settings_.puzzle();  // its errors are not the board's
    const Input board = input_of(request_.value("board", Json()));
    const Position position = reading_board([&] { return settings_.position(board, limits_); });
    SolveOptions options = settings_.options().solve;
    options.slips = !board.is_nothing() && request_.value("slips", false);
    // One that had served other boards might break ties otherwise, and a call may go to any worker.
    Solver solver(position.puzzle);
    name_ = position.board.name;
    Result result = solver.solve(position.board, options, limits_);
    if (options.slips && result.status == Status::unsolvable && Game(position.puzzle, position.board).order_matters())
      add_near_slips(solver, position, limits_, result);
    return result_of(result);
  }

  Json analyze() {
    AnalyzeOptions options = settings_.options().analyze;
    options.patterns = 0;  // they are no key of the JSON
    const Puzzle& puzzle = settings_.puzzle();
    return {{"printed", to_json(puzzle, minflip::analyze(puzzle, options, limits_), options)}};
  }

  Json generate() {
    static constexpr std::array stops = {"", "time", "memory", "count", "signal"};
    const Pack pack = settings_.generate(limits_);
    Json json{{"printed", to_json(settings_.puzzle(), pack)}};
    if (pack.stopped != Stop::none) json["stopped"] = stops[static_cast<std::size_t>(pack.stopped)];
    set_if(json, "largest_par", pack.largest_par);
    if (!pack.nearest_pars.empty() || pack.nearest_proved) {
      json["nearest_pars"] = pack.nearest_pars;
      json["nearest_proved"] = pack.nearest_proved;
    }
    return json;
  }

  Json check() { return settings_.check(input_of(request_.at("pack")), limits_); }

 private:
  Json result_of(const Result& result) const {
    Json json{{"printed", to_json(result, name_)}};
    if (is_hint_) set_if(json, "move", result.hint());
    if (!result.slips.empty()) json["slips"] = result.slips;
    return json;
  }

  void report(const Json& json) {
    if (minflip_report(text_of(json).c_str()) != 0) stop_ = true;
  }

  void report_progress(const Progress& progress) {
    Json json{{"stage", progress.stage}, {"lower_bound", progress.lower_bound}};
    set_if(json, "fraction", progress.fraction);
    set_if(json, "seconds_left", progress.seconds_left);
    set_if(json, "best", progress.best);
    if (progress.answer && std::exchange(sent_, progress.best) != progress.best)
      json["answer"] = result_of(progress.answer());
    report({{"progress", json}});
  }

  const Json& request_;
  Settings& settings_;
  Limits limits_;
  bool is_hint_;
  std::atomic<bool> stop_ = false;
  std::string name_;
  std::optional<std::int64_t> sent_;
};

// Where a symbol is a digit only symbols are read, so those must be given, or the rows would mean another board.
Json rows_of(const Game& game) {
  const std::vector<std::string> symbols = game.puzzle().describe().symbols;
  const bool has_digits =
      std::ranges::any_of(symbols, [](const std::string& symbol) { return symbol[0] >= '0' && symbol[0] <= '9'; });
  std::vector<Json> spelt(game.puzzle().describe().states);
  for (std::size_t state = 0; state < spelt.size(); state++) {
    spelt[state] = has_digits ? Json(symbols[state]) : Json(state);
    for (int number = 0; has_digits && number < 256; number++)
      if (symbols[state] == std::to_string(number)) spelt[state] = number;
  }
  const auto spell = [&](std::int64_t value) {
    return spelt.empty() ? Json(value) : spelt[static_cast<std::size_t>(value)];
  };
  const Board& board = game.board();
  Json rows = Json::array();
  std::size_t cell = 0;
  for (const std::size_t length :
       board.row_lengths.empty() ? std::vector(board.rows, board.columns) : board.row_lengths) {
    Json& row = rows.emplace_back(Json::array());
    for (; row.size() < length; cell++)
      row.push_back(!board.holes.empty() && board.holes[cell] != 0 ? Json() : spell(board.cells[cell]));
  }
  return rows;
}

Json answer(const Json& request, const std::uint8_t* pixels) {
  static Settings settings(FrontEnd::javascript);  // it keeps the last rules, as most calls have the same
  const std::string call = request.at("call");
  settings.set_literal(request.value("literal", false));
  if (!request.contains("options")) return page_call(call, request, settings);
  Settings::Given given;
  for (const auto& [name, value] : request["options"].items()) given[name] = input_of(value);
  settings.assign(given, call == "hint" ? "solve" : call);
  if (call == "cells") return rows_of(read_game(settings, input_of(request.at("board"))));
  if (call == "read") {
    const Picture picture{request.at("width"), request.at("height"), 4, pixels};
    return {{"printed", to_json(read_picture(picture, settings.options().read))}};
  }
  Work work(call, request, settings);
  return call == "analyze"    ? work.analyze()
         : call == "generate" ? work.generate()
         : call == "check"    ? work.check()
                              : work.solve();
}

}  // namespace

std::string text_of(const Json& json) { return json.dump(-1, ' ', false, Json::error_handler_t::replace); }

Input input_of(const Json& json) {
  if (json.is_boolean()) return json.get<bool>();
  if (json.is_number()) return json.get<double>();
  if (json.is_string()) return json.get<std::string>();
  if (json.is_null()) return {};
  if (json.is_array()) {
    Input::List list;
    for (const Json& item : json) list.push_back(input_of(item));
    return list;
  }
  if (json.contains("foreign")) return Input::Foreign{json["foreign"]};
  Input::Record record;
  for (const Json& entry : json.at("record")) record.emplace_back(entry.at(0), input_of(entry.at(1)));
  return record;
}

Game read_game(Settings& settings, const Input& board) {
  const Puzzle& puzzle = settings.puzzle();
  return reading_board([&] { return Game::read(puzzle, board, settings.options().rules.literal); });
}

}  // namespace minflip::web

/// The caller frees the reply.
extern "C" char* minflip_call(const char* request, const std::uint8_t* pixels) {
  using minflip::web::Json;
  Json reply;
  try {
    reply["value"] = minflip::web::answer(Json::parse(request), pixels);
  } catch (const minflip::InputError& error) {
    reply = {{"error", error.what()}, {"input", minflip::web::error_fields(error)}};
  } catch (const std::bad_alloc&) {
    reply = {{"error", "the memory ran out"}};
  } catch (const std::exception& error) {
    reply = {{"error", error.what()}};
  }
  return strdup(minflip::web::text_of(reply).c_str());
}
