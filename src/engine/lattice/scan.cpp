#include "engine/lattice/scan.hpp"

#include <bit>

namespace minflip::detail {

Scan::Scan(std::shared_ptr<const Body> body, Integer limit, std::optional<Scouting> scouting)
    : limit_(std::move(limit)), scouting_(scouting), body_(std::move(body)) {
  assert(limit_ <= body_->limit);
}

void Scan::advance(Seeker& seeker, const Integer& floor, double room) {
  const double before = seeker.effort.spent();
  if (body_ != nullptr && body_->region)
    search_region(seeker, floor, room);
  else if (body_ != nullptr)
    leave_region(seeker);
  else if (Sliced& top = open_.back(); top.slices.ended() || top.bound > limit_for(seeker))
    open_.pop_back();
  else if (!enter(top.flat.slice(top.slices.next()), seeker))
    top.slices.close_side();
  work_ += seeker.effort.spent() - before;
}

bool Scan::enter(const Flat& flat, Seeker& seeker) {
  const Relaxation relaxation(seeker.unknowns, flat, seeker.effort);
  if (!relaxation.is_feasible() || relaxation.least() > limit_for(seeker)) return false;
  if (relaxation.is_whole()) seeker.offer(flat.at(relaxation.place()));
  if (const Integer limit = limit_for(seeker); flat.dimension() > 0 && relaxation.bound() <= limit) {
    body_ = std::make_shared<Body>(seeker.unknowns, flat, relaxation, limit, 0, seeker.effort);
    if (body_->rounded) seeker.offer(*body_->rounded);
  }
  return true;
}

void Scan::search_region(Seeker& seeker, const Integer& floor, double room) {
  const Body& body = *body_;
  if (!pass_) pass_.emplace(body.region_cost(limit_));
  WireWriter ground;
  const Scouting scouting = scouting_.value_or(Scouting());
  ground.number(std::bit_cast<std::uint64_t>(scouting.aim)).number(std::bit_cast<std::uint64_t>(scouting.radius));
  body.region->write(ground);
  const auto run = [&](const std::string& input) { return seeker.run(ground.bytes + input); };
  const TreePass::Wanted wanted{seeker.keep, body.region_cost(floor - 1) + 1,
                                body.region_cost(std::min(body.limit, seeker.ceiling()))};
  if (wanted.floor > std::min(wanted.ceiling, pass_->limit())) {  // the region has no cost between the two
    pass_.reset();
    body_.reset();
    return;
  }
  const Tree tree = region_tree(*body.region);
  const double before = pass_->work();
  for (const Values& numbers : pass_->advance(tree, wanted, seeker.effort.spent(), room, seeker.effort.budget, run)) {
    Tuple place(numbers.size());
    for (std::size_t i = 0; i < place.size(); i++) place[i] = numbers[i];
    seeker.offer(body.flat.at(place));
  }
  tree_work_ += pass_->work() - before;
  seeker.effort.spend(pass_->work() - before + tuning::trivial_work +
                      tree.node_bytes * static_cast<double>(body.flat.dimension()) / 64);
  if (!pass_->ended()) return;
  const bool proved = pass_->least_bound() != gave_up;
  pass_.reset();
  proved ? body_.reset() : leave_region(seeker);
}

// A body that was made for a higher limit may not suit this one.
void Scan::leave_region(Seeker& seeker) {
  const std::shared_ptr<const Body> body = std::exchange(body_, nullptr);
  has_sliced_ = true;
  if (body->limit > limit_for(seeker)) {
    enter(body->flat, seeker);
    return;
  }
  const auto dimension = static_cast<double>(body->flat.dimension() + open_.size());
  seeker.effort.require(static_cast<double>(open_.size() + 1) * dimension * static_cast<double>(seeker.unknowns.size()),
                        0);
  open_.push_back({body->flat, body->bound});
}

Stage scan_stage(std::string_view name, WireReader input, Budget& budget) {
  const Scouting scouting{std::bit_cast<double>(input.number()), std::bit_cast<double>(input.number())};
  Region region = Region::read(input);
  const Tree tree = region_tree(region);
  budget.require(2 * tree.node_bytes);
  std::unique_ptr<Node> root =
      scouting.radius > 0 ? scout_root(std::move(region), scouting) : region_root(std::move(region), budget);
  return tree_stage(name, tree, std::move(root), input);
}

}  // namespace minflip::detail
