// The notations in which people write down what each move turns. All of these throw InputError.
#pragma once

#include <array>

#include "io/text/allowance.hpp"
#include "model/spec.hpp"

namespace minflip::detail {

enum class MovesFormat { rows, columns, lists, links };
inline constexpr std::array<std::string_view, 4> moves_format_names = {"rows", "columns", "lists", "links"};

/// Nothing if the text is empty.
std::optional<MovesFormat> parse_moves_format(std::string_view text);

/// Moves on a list of cells. With no format the text is taken for rows, and an error names the other choice.
Wiring read_moves(std::string_view text, std::optional<MovesFormat> format, int step_limit, Allowance& allowance,
                  const std::string& source = {});
/// What a table of steps means in any format but `lists`. `table` has a move for each of its rows.
Wiring wiring_of_table(Wiring table, MovesFormat format);
/// Of a move that turns these cells, which count from 1 and have a minus where they turn backwards.
void add_move_of_list(Wiring& wiring, const std::vector<std::int64_t>& cells);

/// Of rows of steps that were not said to be such: throws if they look like another notation, under these rules.
void refuse_other_notation(const Wiring& wiring, const Spec& spec, const std::string& source);

}  // namespace minflip::detail
