// Lines, for the code that the rows and the columns of a grid span: the closest board of Gale-Berlekamp's game. Once
// each row is flipped or not, each column takes its better side. So only the rows are searched, on the shorter side.
//
// Most choices need not be met. The first rows cost at least what they would with the columns to themselves, and so do
// the last; and the optimum of the last m rows alone is known, as it was found first in the same way (a Russian doll
// search, after Verfaillie, Lemaitre and Schiex). On random boards that leaves about 1.5^n of the 2^n choices.
#include <numeric>

#include "algebra/structure.hpp"
#include "algebra/thin_words.hpp"
#include "engine/methods.hpp"

namespace minflip::detail {
namespace {

constexpr std::size_t max_rows = 64, unit_rows = 20;
// Light words are sought in a code that could be a grid, unless that is so narrow that a sweep does as well.
constexpr std::size_t max_thinned_lines = 1024, few_lines = 16, least_crossings_a_line = 3;
constexpr double growth = 1.55, block_work = 6;

// A column's 0s less its 1s, from this middle. Columns come in blocks, whose loops a compiler turns into vectors.
constexpr std::uint8_t balanced = 128;
using ColumnSums = std::array<std::uint8_t, 32>;

// The row and the column of each coordinate, numbered among those that have one.
struct Crossings {
  std::vector<std::uint32_t> row, column;
  std::size_t rows = 0, columns = 0;

  std::size_t blocks() const { return (columns + ColumnSums().size() - 1) / ColumnSums().size(); }
};

std::size_t renumber(std::vector<std::uint32_t>& lines) {
  std::vector<std::uint32_t> numbers(std::ranges::max(lines) + 1);
  for (const std::uint32_t line : lines) numbers[line] = 1;
  std::partial_sum(numbers.begin(), numbers.end(), numbers.begin());
  for (std::uint32_t& line : lines) line = numbers[line] - 1;
  return numbers.back();
}

// Nothing unless each of so many coordinates lies on two lines, one of each side. The shorter side gives the rows.
template <typename Place>
std::optional<Crossings> crossings_in(const TannerGraph& graph, std::size_t length, Place place) {
  const std::vector<std::uint8_t> sides = sides_of_crossings(graph);
  Crossings grid;
  for (std::uint32_t i = 0; i < length; i++) {
    const std::span<const std::uint32_t> lines = graph[place(i)];
    if (lines.size() != 2 || sides[lines[0]] == sides[lines[1]]) return std::nullopt;
    for (const std::uint32_t line : lines)
      (sides[line] == 0 ? grid.row : grid.column).push_back(line - graph.unknowns());
  }
  grid.rows = renumber(grid.row);
  grid.columns = renumber(grid.column);
  if (grid.rows > grid.columns) return Crossings{grid.column, grid.row, grid.columns, grid.rows};
  return grid;
}

// The moves of Gale-Berlekamp's game are the lines.
std::optional<Crossings> crossings_of_wiring(const Code& code, Budget& budget) {
  const TannerGraph* const graph = code.wiring && code.wiring->reach() <= 2 ? code.graph(budget) : nullptr;
  if (graph == nullptr) return std::nullopt;
  return crossings_in(*graph, code.length, [&](std::uint32_t i) { return code.place(i); });
}

// The quiet patterns of `square` grids are lines too. They are the lightest words, and the last is the sum of the
// others.
std::optional<Crossings> crossings_of_words(const Code& code, Budget& budget) {
  const std::size_t lines = code.dimension() + 1;
  if (lines > max_thinned_lines || code.length > lines * lines / 4) return std::nullopt;
  if (lines > few_lines && code.length < least_crossings_a_line * lines) return std::nullopt;
  std::vector<Values> words = thin_words(code, budget);
  Values last(code.length, 2);
  for (const Values& word : words) add_multiple(last, word, 1, 2);
  words.push_back(std::move(last));
  SparseMatrix by_line;
  for (const Values& word : words) {
    for_each_nonzero(word, [&](std::size_t i, int) { by_line.add(i, 1); });
    by_line.end_line();
    if (by_line.entries.size() > 2 * code.length) return std::nullopt;
  }
  return crossings_in(TannerGraph(by_line.transposed(code.length), lines), code.length, std::identity());
}

// Whether each crossing is at most one coordinate, and the rows and columns span just this code.
bool spans(const Crossings& grid, const Code& code, Budget& budget) {
  if (code.dimension() != grid.rows + grid.columns - 1) return false;
  std::vector<bool> taken(grid.rows * grid.columns);
  Code lines(code.costs);
  lines.generators.assign(grid.rows + grid.columns, Values(code.length, 2));
  for (std::size_t i = 0; i < code.length; i++) {
    const std::size_t crossing = grid.row[i] * grid.columns + grid.column[i];
    if (taken[crossing]) return false;
    taken[crossing] = true;
    lines.generators[grid.row[i]].set(i, 1);
    lines.generators[grid.rows + grid.column[i]].set(i, 1);
  }
  lines.reduce(budget);  // that form is unique
  return lines.generators == code.generators;
}

// One board, and the optima of its last rows.
class Dolls {
 public:
  Dolls(const Crossings& grid, const Values& base)
      : grid_(grid), base_(base), blocks_(grid.blocks()), signs_(grid.rows * blocks_), cells_(grid.rows + 1) {
    for (std::size_t i = 0; i < base.size(); i++) {
      signs_[grid.row[i] * blocks_ + grid.column[i] / 32][grid.column[i] % 32] = base[i] != 0 ? 255 : 1;
      cells_[grid.row[i] + 1]++;
    }
    std::partial_sum(cells_.begin(), cells_.end(), cells_.begin());
  }

  /// Finds the flips of the rows from `first` on. That row is never flipped, as flipping all lines changes nothing.
  Stage stage(std::string_view name, std::size_t first) const {
    const std::size_t rows = grid_.rows - first, fixed = (rows - std::min(rows, unit_rows)) * 2 / 3;
    Stage stage{name, std::uint64_t{1} << fixed, work(rows, blocks_) / power_of_two(fixed)};
    stage.ceiling = cells_.back();
    stage.worker = [this, first, fixed]() -> Worker {
      return [=, this, sums = std::vector<ColumnSums>(2 * (grid_.rows + 1) * blocks_)](Sink& sink) mutable {
        for (std::size_t block = 0; block < blocks_; block++) sums[block].fill(balanced);
        Walk{*this, sink, first, first + fixed}.descend(first, sums.data(), sums.data() + blocks_, 0);
      };
    };
    return stage;
  }

  /// Records the optimum of the rows from `first` on. It is a bound for more rows too.
  void close(std::size_t first, std::int64_t optimum) { std::fill_n(optima_.begin(), first + 1, optimum); }

  std::vector<Values> words(std::uint64_t flips, std::size_t most) const {
    std::vector<int> sums(grid_.columns);
    const auto lit = [&](std::size_t i) { return std::cmp_not_equal(base_[i], flips >> grid_.row[i] & 1); };
    for (std::size_t i = 0; i < base_.size(); i++) sums[grid_.column[i]] += lit(i) ? -1 : 1;
    std::vector<Values> words(1, Values(base_.size(), 2));
    for (std::size_t i = 0; i < base_.size(); i++) words[0].set(i, lit(i) != (sums[grid_.column[i]] < 0));
    for (std::size_t column = 0; column < sums.size(); column++)
      for (std::size_t tie = 0, count = words.size(); sums[column] == 0 && tie < count && words.size() < most; tie++) {
        Values& other = words.emplace_back(Values(words[tie]));
        for (std::size_t i = 0; i < other.size(); i++) other.set(i, other[i] ^ (grid_.column[i] == column ? 1 : 0));
      }
    return words;
  }

  static double work(std::size_t rows, std::size_t blocks) {
    double total = block_work * static_cast<double>(blocks);
    while (rows-- > 0) total *= growth;
    return total;
  }

 private:
  struct Walk {
    const Dolls& dolls;
    Sink& sink;
    std::size_t first, last_fixed;
    std::uint32_t steps = 0;

    // `sums` are of the rows before this one, and `room` is scratch space.
    void descend(std::size_t row, const ColumnSums* sums, ColumnSums* room, std::uint64_t flips) {
      if (++steps % (1 << 18) == 0) sink.poll();
      const std::size_t blocks = dolls.blocks_;
      std::array<int, 2> leads = {0, 0};  // of the better sides over the worse, with the row as it is and flipped
      for (std::size_t block = 0; block < blocks; block++) {
        const ColumnSums before = sums[block], signs = dolls.signs_[row * blocks + block];
        ColumnSums kept, flipped;
        int kept_lead = 0, flipped_lead = 0;
        for (std::size_t i = 0; i < before.size(); i++) {
          kept[i] = before[i] + signs[i];
          flipped[i] = before[i] - signs[i];
          kept_lead += std::abs(kept[i] - balanced);
          flipped_lead += std::abs(flipped[i] - balanced);
        }
        room[block] = kept;
        room[blocks + block] = flipped;
        leads = {leads[0] + kept_lead, leads[1] + flipped_lead};
      }
      const std::uint64_t better = leads[1] > leads[0] ? 1 : 0;
      for (const std::uint64_t flip : {better, 1 - better}) {
        if (row <= last_fixed && flip != (sink.unit() << 1 >> (row - first) & 1)) continue;
        const std::int64_t cost = (dolls.cells_[row + 1] - dolls.cells_[first] - leads[flip]) / 2;
        if (cost + dolls.optima_[row + 1] > sink.ceiling()) continue;
        if (row + 1 == dolls.grid_.rows)
          sink.add(cost, flips | flip << row);
        else
          descend(row + 1, room + flip * blocks, room + 2 * blocks, flips | flip << row);
      }
    }
  };

  const Crossings& grid_;
  const Values& base_;
  std::size_t blocks_;
  std::vector<ColumnSums> signs_;                    // of each row: 1 for a 0, -1 for a 1, and 0 for no cell
  std::vector<std::int64_t> cells_;                  // before each row
  std::array<std::int64_t, max_rows + 1> optima_{};  // from each row on
};

class Lines final : public OnePass {
 public:
  explicit Lines(Crossings grid) : OnePass("lines", Dolls::work(grid.rows, grid.blocks())), grid_(std::move(grid)) {}

  void run(Search& search) override {
    Dolls dolls(grid_, search.base);
    // No choice of the first few rows could be left out, whatever the bound for the rest.
    for (std::size_t first = grid_.rows; --first > grid_.rows / 4;) {
      search.work_ahead = work;
      const std::int64_t optimum = search.collect(dolls.stage(name, first)).front().cost;
      dolls.close(first, optimum);
      search.cover(optimum);
    }
    Stage stage = dolls.stage(name, 0);
    stage.words = [&](const Find& find, std::size_t most) { return dolls.words(find.tag, most); };
    search.work_ahead = 0;
    search.run(stage);
  }

 private:
  Crossings grid_;
};

}  // namespace

std::unique_ptr<OnePass> plan_lines(const Code& code, Budget& budget) {
  if (!code.costs.counts_bits() || !budget.fits(3 * code.bytes() + 64 * static_cast<double>(code.length)))
    return nullptr;
  std::optional<Crossings> grid = crossings_of_wiring(code, budget);
  if (!grid) grid = crossings_of_words(code, budget);
  if (!grid || grid->rows > max_rows || !spans(*grid, code, budget)) return nullptr;
  return std::make_unique<Lines>(std::move(*grid));
}

}  // namespace minflip::detail
