// What the readers of the formats of graphs share.
#pragma once

#include "io/import/graph.hpp"

namespace minflip::detail {

/// The lines of a text that are not empty. A copy reads on from the same place.
class GraphText {
 public:
  /// With `comments`, a line that starts with # or % is left out.
  GraphText(std::string_view text, const std::string& name, bool comments = true)
      : rest_(text), name_(&name), comments_(comments) {}

  bool next();
  /// Even a line that is empty, or a comment.
  bool next_raw();
  std::string_view text() const { return text_; }  ///< trimmed
  std::string_view untrimmed() const { return untrimmed_; }
  /// Whether this line or a later one holds the character.
  bool holds(char mark) const {
    return text_.find(mark) != std::string_view::npos || rest_.find(mark) != std::string_view::npos;
  }
  /// Whether a comment has been left out since the line before.
  bool follows_comment() const { return follows_comment_; }
  std::size_t line() const { return line_; }
  /// Up to any # or %, which is right wherever no vertex has a name.
  std::vector<std::string_view> words() const;
  InputError error(const std::string& cause, Advice advice = {}) const {
    return {cause, std::move(advice), *name_, line_};
  }

  template <typename Step>
  auto placing(Step step) const {
    return detail::placing(*name_, line_, step);
  }

 private:
  std::string_view rest_, untrimmed_, text_;
  const std::string* name_;
  std::size_t line_ = 0;
  bool comments_, follows_comment_ = false;
};

/// `text` is on its first line. Throws InputError.
Graph read_edge_list(const GraphText& text, const GraphOptions& options, Allowance& allowance);

/// Without the >>graph6<< or >>sparse6<< before it.
std::string_view graph6_code(std::string_view line);
/// Whether it has only the characters of those formats, or starts as one of their kin does.
bool could_be_graph6(std::string_view line);
/// Whether it is just as nauty would write it.
bool is_sound_graph6(std::string_view code);
/// Also sparse6. Throws InputError, with no place.
Graph read_graph6(std::string_view code, Allowance& allowance);

}  // namespace minflip::detail
