// The calls of the package: web/package/index.ts declares them.
#include <cstring>
#include <nlohmann/json.hpp>

#include "binding.hpp"

extern "C" int minflip_report(const char* json);  // in report.js; nonzero stops the work

namespace minflip::web {
namespace {

constexpr std::uint64_t default_memory = std::uint64_t{512} << 20;  // a phone ends a tab that takes much more

// The options of a call are those of its command, with _ for -.
void set_options(Settings& settings, const std::string& call, const Json& given) {
  const auto suits = [&](std::string_view group) {
    return group == "rules" || group == "graph" || group == "limits" || group == call ||
           (group == "answer" && (call == "solve" || call == "hint")) ||
           (group == "pack" && (call == "generate" || call == "check"));
  };
  Settings::Texts texts;
  for (const auto& [key, value] : given.items()) {
    std::string name = key;
    std::ranges::replace(name, '_', '-');
    bool is_known = name == "avoid", is_suited = is_known && call == "generate";
    for (const OptionInfo& option : option_table()) {
      if (option.name != name) continue;
      is_known = true;
      is_suited = is_suited || suits(option.group);
      if (option.group == "answer" && !option.needs.empty() && given.value(option.needs, "") != "true")
        throw InputError(name + " needs " + std::string(option.needs));
    }
    if (is_known && !is_suited) throw InputError(std::string(call).append(" has no option ").append(name));
    texts[name] = value;
  }
  settings.assign(std::move(texts));
}

std::string with_underscores(std::string message) {
  for (const OptionInfo& option : option_table())
    if (const std::size_t at = message.find(option.name); at != std::string::npos)
      std::replace(&message[at], &message[at + option.name.size()], '-', '_');
  return message;
}

template <typename Value>
void set_if(Json& json, const char* key, const std::optional<Value>& value) {
  if (value) json[key] = *value;
}

// One piece of work, which reports to JavaScript and may be stopped by it.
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
    const Puzzle& puzzle = settings_.puzzle();
    std::optional<Game> game;
    if (request_.contains("board")) game = read_game(puzzle, request_["board"]);
    const std::optional<Board> board = game                        ? game->board()
                                       : request_.contains("fill") ? puzzle.fill(request_.value("fill", ""), limits_)
                                                                   : puzzle.describe().start;
    if (!board) throw InputError("there is no board, and the puzzle has no start; give a board or fill");
    settings_.warn_if_flat(*board, limits_);
    SolveOptions options = settings_.options().solve;
    options.slips = game && request_.value("slips", false);
    // One that had served other boards might break ties otherwise, and a call may go to any worker.
    Solver solver(game ? game->puzzle() : puzzle);
    name_ = board->name;
    Result result = solver.solve(*board, options, limits_);
    if (options.slips && result.status == Status::unsolvable && game->order_matters())
      add_near_slips(solver, *game, limits_, result);
    return result_of(result);
  }

  Json analyze() {
    AnalyzeOptions options = settings_.options().analyze;
    options.patterns = 0;  // they are no key of the JSON
    return Json::parse(to_json(settings_.puzzle(), minflip::analyze(settings_.puzzle(), options, limits_), options));
  }

  Json generate() {
    static constexpr std::array stops = {"", "time", "memory", "count", "signal"};
    const Pack pack = settings_.generate(limits_);
    Json json{{"levels", Json::parse(to_json(settings_.puzzle(), pack))}};
    if (pack.stopped != Stop::none) json["stopped"] = stops[static_cast<std::size_t>(pack.stopped)];
    set_if(json, "largest_par", pack.largest_par);
    return json;
  }

  Json check() { return request_.contains("pack") ? settings_.check(request_.value("pack", ""), limits_) : ""; }

 private:
  Json result_of(const Result& result) const {
    Json json = Json::parse(to_json(result, name_));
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

// As text, a number of several digits could pass for several cells.
void check_numbers(const Description& facts, const Json& request) {
  const std::int64_t largest = request.value("largest", 0);
  if (largest >= std::max(facts.states, 10) && std::ranges::count(facts.symbols, std::to_string(largest)) == 0)
    throw InputError("a cell is " + std::to_string(largest) + ", but the states are 0 to " +
                     std::to_string(facts.states - 1));
}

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
  const Board& board = game.board();
  Json rows = Json::array();
  std::size_t cell = 0;
  for (const std::size_t length :
       board.row_lengths.empty() ? std::vector(board.rows, board.columns) : board.row_lengths) {
    Json& row = rows.emplace_back(Json::array());
    for (; row.size() < length; cell++)
      row.push_back(!board.holes.empty() && board.holes[cell] != 0 ? Json() : spelt[board.cells[cell]]);
  }
  return rows;
}

Json answer(const Json& request) {
  static Settings settings(false);  // it keeps the last rules, as most calls have the same
  const std::string call = request.at("call");
  if (!request.contains("options")) return page_call(call, request, settings);
  try {
    set_options(settings, call, request["options"]);
  } catch (const InputError& error) {
    throw InputError(with_underscores(error.what()));
  }
  if (request.contains("largest")) check_numbers(settings.puzzle().describe(), request);
  if (call == "cells") return rows_of(read_game(settings.puzzle(), request.value("board", "")));
  Work work(call, request, settings);
  return call == "analyze"    ? work.analyze()
         : call == "generate" ? work.generate()
         : call == "check"    ? work.check()
                              : work.solve();
}

}  // namespace

std::string text_of(const Json& json) { return json.dump(-1, ' ', false, Json::error_handler_t::replace); }

Game read_game(const Puzzle& puzzle, const std::string& board) {
  try {
    return Game::read(puzzle, board);
  } catch (const InputError& error) {
    throw InputError(error.what(), "board");
  }
}

}  // namespace minflip::web

/// The caller frees the reply.
extern "C" char* minflip_call(const char* request) {
  using minflip::web::Json;
  Json reply;
  try {
    reply["value"] = minflip::web::answer(Json::parse(request));
  } catch (const minflip::InputError& error) {
    reply = {{"error", error.what()}, {"input", true}};
  } catch (const std::bad_alloc&) {
    reply = {{"error", "the memory ran out"}};
  } catch (const std::exception& error) {
    reply = {{"error", error.what()}};
  }
  return strdup(minflip::web::text_of(reply).c_str());
}
