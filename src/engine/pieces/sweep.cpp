#include "engine/pieces/sweep.hpp"

#include <bit>
#include <cassert>
#include <numeric>

#include "engine/pieces/dead_ends.hpp"
#include "engine/pieces/tuning.hpp"

namespace minflip::detail::laying {
namespace {

std::size_t dead_end_slots(std::size_t position_bytes, double work) {
  if (position_bytes > tuning::max_dead_end_bytes) return 0;
  return std::bit_ceil(static_cast<std::size_t>(std::min(work / tuning::work_a_dead_end, tuning::max_dead_ends)));
}

}  // namespace

std::optional<Branch> split_off(Branch& branch) {
  const auto open = std::ranges::find_if(branch, [](const Untried& each) { return each.begin < each.end; });
  if (open == branch.end()) return std::nullopt;
  const bool is_last = open + 1 == branch.end();
  if (is_last && open->end - open->begin == 1) return std::nullopt;
  Branch other(branch.begin(), open + 1);
  open->begin = other.back().end = is_last ? std::midpoint(open->begin, open->end) : open->end;
  return other;
}

// Equal pieces are of one kind, so that each layout is met once.
Sweep::Sweep(const PieceSet& pieces, const Values& need) : pieces_(pieces), need_(need.size()) {
  unpack(need, 0, need_.size(), need_.data());
  std::vector<std::size_t> kind_of(pieces.shapes.size());
  for (std::size_t piece = 0; piece < kind_of.size(); piece++) {
    const Shape& shape = pieces.shapes[piece];
    kind_of[piece] = shape.kind == piece ? kinds_.size() : kind_of[shape.kind];
    if (shape.kind == piece) kinds_.push_back({.shape = &shape});
    kinds_[kind_of[piece]].pieces.push_back(piece);
  }
  for (std::uint32_t kind = 0; kind < kinds_.size(); kind++) {
    const Shape& shape = *kinds_[kind].shape;
    for (std::uint32_t place = 0; place < shape.places(); place++) {
      if (!pieces.exists(shape, place)) continue;
      const std::size_t corner = pieces.corner(shape, place);
      const auto first = std::ranges::find_if(
          shape.steps, [&](const Change& each) { return pieces.counted[corner + each.cell] != 0; });
      const std::size_t cell = first == shape.steps.end() ? need_.size() : corner + first->cell;
      moves_.push_back({kind, place, static_cast<std::uint32_t>(corner), static_cast<std::uint32_t>(cell)});
    }
  }
  // At each cell the largest piece comes last, and so is tried first.
  std::ranges::sort(moves_, {}, [&](const Move& move) {
    return std::tuple(move.first_cell, kinds_[move.kind].shape->total, move.kind, move.place);
  });
  starts_.resize(need_.size() + 2);
  for (std::uint32_t move = 0; move < moves_.size(); move++) {
    starts_[moves_[move].first_cell + 1]++;
    kinds_[moves_[move].kind].end = move + 1;
  }
  std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
}

double Sweep::bytes(const PieceSet& pieces) {
  return 2 * sizeof(Move) * static_cast<double>(pieces.problem.moves()) +
         8 * static_cast<double>(pieces.counted.size());
}

double Sweep::follow_bytes(const PieceSet& pieces, double work) {
  const std::size_t position = pieces.counted.size() + 2 * pieces.shapes.size();
  return 2 * static_cast<double>(position + 4) * static_cast<double>(1 + dead_end_slots(pieces.counted.size(), work));
}

class Sweep::Walk {
 public:
  Walk(const Sweep& sweep, double work)
      : sweep_(sweep),
        cells_(sweep.need_.size()),
        position_(sweep.need_),
        spare_(sweep.pieces_.total - std::accumulate(position_.begin(), position_.end(), std::int64_t{0})),
        dead_ends_(dead_end_slots(cells_ + 2 * sweep.kinds_.size(), work), cells_ + 2 * sweep.kinds_.size()) {
    position_.resize(cells_ + 2 * sweep.kinds_.size());
    for (std::size_t kind = 0; kind < sweep.kinds_.size(); kind++) set_left(kind, sweep.kinds_[kind].pieces.size());
  }

  Outcome run(Branch branch, double work) {
    for (std::size_t depth = 0; depth + 1 < branch.size(); depth++) lay(branch[depth].end);
    narrow(branch.back(), 0);
    const double limit = work_ + work;
    std::size_t given = branch.size();  // the positions up to this depth are searched only in part
    while (work_ < limit) {
      if (lay_next(branch.back())) {
        if (branch.size() == sweep_.pieces_.shapes.size()) return {work_, layout_of(branch)};
        const std::uint32_t laid = branch.back().end;
        narrow(branch.emplace_back(Untried{laid, UINT32_MAX}), sweep_.moves_[laid].first_cell);
        continue;
      }
      branch.pop_back();
      if (branch.empty()) break;
      if (branch.size() >= given) dead_ends_.add(position_, hash_, branch.back().end);
      given = std::min(given, branch.size());
      lift(branch.back().end);
    }
    return {work_, {}, std::move(branch)};
  }

 private:
  std::size_t left(std::size_t kind) const {
    return position_[cells_ + 2 * kind] | std::size_t{position_[cells_ + 2 * kind + 1]} << 8;
  }
  void set_left(std::size_t kind, std::size_t count) {
    position_[cells_ + 2 * kind] = static_cast<std::uint8_t>(count);
    position_[cells_ + 2 * kind + 1] = static_cast<std::uint8_t>(count >> 8);
  }

  // The cells before `cell` need nothing.
  void narrow(Untried& untried, std::size_t cell) {
    const std::size_t first = cell;
    while (cell < cells_ && position_[cell] == 0) cell++;
    untried.end = std::min(untried.end, sweep_.starts_[cell + 1]);
    // A move that starts sooner takes a cell round once more.
    if (spare_ < sweep_.pieces_.states) untried.begin = std::max(untried.begin, sweep_.starts_[cell]);
    for (std::size_t kind = 0; kind < sweep_.kinds_.size(); kind++)
      if (left(kind) != 0) untried.end = std::min(untried.end, sweep_.kinds_[kind].end);
    work_ += static_cast<double>(cell - first + 2 * sweep_.kinds_.size());
  }

  // Lays the last untried move that may lead somewhere.
  bool lay_next(Untried& untried) {
    while (untried.begin < untried.end) {
      const std::uint32_t move = --untried.end;
      work_ += tuning::skip_work;
      if (left(sweep_.moves_[move].kind) == 0 || waste_of(sweep_.moves_[move]) > spare_) continue;
      lay(move);
      if (!dead_ends_.has(position_, hash_, move)) return true;
      lift(move);
    }
    return false;
  }

  std::int64_t waste_of(const Move& move) {
    const Shape& shape = *sweep_.kinds_[move.kind].shape;
    work_ += tuning::step_work * static_cast<double>(shape.steps.size());
    return sweep_.pieces_.waste(shape, move.corner, position_.data());
  }

  void lay(std::uint32_t number) {
    const Move& move = sweep_.moves_[number];
    spare_ -= waste_of(move);
    add(move, -1);
  }
  void lift(std::uint32_t number) {
    const Move& move = sweep_.moves_[number];
    add(move, 1);
    spare_ += waste_of(move);
  }

  void add(const Move& move, int sign) {
    const int states = sweep_.pieces_.states;
    const std::vector<Change>& steps = sweep_.kinds_[move.kind].shape->steps;
    for (const auto& [offset, step] : steps) {
      const std::size_t cell = move.corner + offset;
      if (sweep_.pieces_.counted[cell] == 0) continue;
      const int sum = position_[cell] + sign * step, need = sum + (sum < 0 ? states : sum >= states ? -states : 0);
      hash_ += scrambled(cell) * static_cast<std::uint64_t>(need - position_[cell]);
      position_[cell] = static_cast<std::uint8_t>(need);
    }
    set_left(move.kind, left(move.kind) + sign);
    hash_ += scrambled(cells_ + move.kind) * static_cast<std::uint64_t>(sign);
    work_ += 3 * tuning::step_work * static_cast<double>(steps.size());
  }

  // With no piece left, what is spare is minus the total of the needs.
  Layout layout_of(const Branch& branch) const {
    assert(spare_ == 0);
    Layout layout(branch.size());
    std::vector<std::size_t> laid(sweep_.kinds_.size());
    for (const Untried& each : branch) {
      const Move& move = sweep_.moves_[each.end];
      const std::size_t piece = sweep_.kinds_[move.kind].pieces[laid[move.kind]++];
      layout[piece] = static_cast<std::uint32_t>(sweep_.pieces_.shapes[piece].first_move + move.place);
    }
    return layout;
  }

  const Sweep& sweep_;
  const std::size_t cells_;
  std::vector<std::uint8_t> position_;  // the needs; then two bytes for how many are left of each kind
  std::uint64_t hash_ = 0;
  std::int64_t spare_;  // the steps of the pieces that are left, less the needs
  DeadEnds dead_ends_;
  double work_ = 0;
};

Sweep::Outcome Sweep::follow(Branch branch, double work) const {
  return Walk(*this, work).run(std::move(branch), work);
}

}  // namespace minflip::detail::laying
