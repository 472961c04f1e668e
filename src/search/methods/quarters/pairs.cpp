#include "search/methods/quarters/pairs.hpp"

#include <numeric>

namespace minflip::detail {
namespace {

constexpr unsigned block_bits = 17;  // a block of a table stays in the second-level cache
constexpr unsigned max_bucket_bits = 9;  // with more, a bucket would hold too few values to keep a loop busy
constexpr std::size_t pairs_a_poll = 1 << 16;

std::size_t table_bytes(const Sides& sides, std::size_t q) {
  return std::size_t{1} << (32 - sides.lists[far_class(q, 0)].savings.shift());
}

std::size_t longest_image(const Sides& sides, std::size_t q) {
  return std::max(sides.tables.image(q, 0).words(), sides.tables.image(q, 1).words());
}

std::uint32_t key_of(std::uint64_t keys, std::size_t which) { return static_cast<std::uint32_t>(keys >> 32 * which); }

}  // namespace

void Buckets::fill(std::span<const Pairable> values, std::size_t which, unsigned bits) {
  bits_ = bits;
  lightest_ = values.empty() ? 0 : values.front().weight;
  heaviest_ = lightest_;
  for (const Pairable& value : values) {
    lightest_ = std::min(lightest_, value.weight);
    heaviest_ = std::max(heaviest_, value.weight);
  }
  const auto cell = [&](const Pairable& value) {
    return static_cast<std::size_t>(value.weight - lightest_) << bits | std::uint64_t{key_of(value.keys, which)} << bits >> 32;
  };
  under_.assign(heaviest_ - lightest_ + 2, 0);
  starts_.assign(under_.size() << bits, 0);
  for (const Pairable& value : values) starts_[cell(value)]++;
  std::uint32_t start = 0;
  for (std::size_t bucket = 0; bucket >> bits == 0; bucket++)
    for (std::size_t row = 0; row < under_.size(); row++) {
      under_[row] += starts_[row << bits | bucket];
      start += std::exchange(starts_[row << bits | bucket], start);
    }
  std::exclusive_scan(under_.begin(), under_.end(), under_.begin(), 0U);
  next_ = starts_;
  keys.resize(values.size() + chunk);
  places.resize(values.size());
  weights.resize(values.size());
  for (std::uint32_t place = 0; place < values.size(); place++) {
    const std::uint32_t at = next_[cell(values[place])]++;
    keys[at] = key_of(values[place].keys, which);
    places[at] = place;
    weights[at] = static_cast<std::int32_t>(values[place].weight);
  }
}

Partners::Partners(const Sides& board, const Pairing& rule, std::int64_t most, std::int64_t ceiling, const Budget& budget)
    : sides(board), pairing(rule) {
  const std::size_t q = pairing.q ^ 1;
  const std::int64_t lightest_own = sides.lists[pairing.q].lightest;
  const auto heaviest = [&](std::int64_t pair) {
    return std::min({pair - lightest_own, (pair + pairing.lead) >> 1, pairing.heaviest});
  };
  const std::vector<ClassValue> listed = sides.listed(q, pairing.lightest, heaviest(most));
  budget.require(2 * (sizeof(Pairable) + 40) * static_cast<double>(listed.size()));
  values.reserve(listed.size());
  for (const auto& [index, weight] : listed) values.push_back({index, sides.tables.far_keys[q](index), values.size(), weight});
  for (std::size_t which = 0; which < 2; which++) {
    const unsigned slot_bits = 32 - sides.lists[far_class(q, which)].savings.shift();
    bucket_bits[which] = std::min(std::max(slot_bits, block_bits) - block_bits, max_bucket_bits);
    buckets[which].fill(values, which, bucket_bits[which]);
  }
  const FarImage& image = sides.tables.image(q, 0);
  const double room = static_cast<double>(budget.memory()) / 32 / (8.0 * static_cast<double>(image.words()));
  imaged = static_cast<std::size_t>(
      std::min({static_cast<double>(buckets[0].under(heaviest(ceiling - pairing.far_dropped) + 1)),
                power_of_two(sides.quarter(q).bits() / 4 + 5), room}));
  images = simd::Buffer<std::uint64_t>(imaged * image.words());
  for (std::size_t i = 0; i < imaged; i++) image.write(images.data() + i * image.words(), values[i].index, nullptr);
}

std::size_t Partners::batch_size() const { return std::max<std::size_t>(table_bytes(sides, pairing.q) / 128, 1 << 12); }

double Partners::batch_work() const { return 16 * static_cast<double>(table_bytes(sides, pairing.q)); }

// Each outer value in a range of weights, with the inner values that suit it. The more numerous should be the inner.
struct Pairer::Join {
  std::size_t which;
  bool own_outer;
  const Buckets &outer, &inner;
  std::int64_t last_outer, first_inner, lead;
  std::int64_t unbounded;  // pairs of this weight or less have been weighed
};

Pairer::Pairer(const Partners& partners, std::optional<std::int64_t> cap)
    : partners_(partners),
      cap_(cap),
      own_image_(longest_image(sides_, q_)),
      first_image_(longest_image(sides_, q_)),
      second_image_(longest_image(sides_, q_)) {}

void Pairer::add(const ClassValue& value, std::uint64_t label, Sink& sink) {
  batch_.push_back({value.index, sides_.tables.far_keys[q_](value.index), label << partners_.place_bits(), value.weight});
  if (batch_.size() >= partners_.batch_size()) flush(sink);
}

void Pairer::flush(Sink& sink) {
  if (batch_.empty()) return;
  const Pairing& pairing = partners_.pairing;
  const std::int64_t unbounded = sink.ceiling() - pairing.far_dropped;
  weigh_unbounded(unbounded, sink);
  for (std::size_t which = 0; which < 2; which++) {
    const Buckets& others = partners_.buckets[which];
    buckets_.fill(batch_, which, partners_.bucket_bits[which]);
    // Past the middle, only the weight of the pair limits the partners, and they soon become the fewer.
    const std::int64_t pair = most(sink);
    std::int64_t last = std::max((pair - pairing.lead) >> 1, sides_.lists[q_].lightest - 1);
    while (buckets_.under(last + 1) < std::min(others.under(pair - last), batch_.size())) last++;
    look_up({which, true, buckets_, others, last, 0, pairing.lead, unbounded}, sink);
    look_up({which, false, others, buckets_, pair - last - 1, last + 1, INT32_MAX, unbounded}, sink);
  }
  batch_.clear();
}

// The pairs that are so light that two unlisted far values might do.
void Pairer::weigh_unbounded(std::int64_t heaviest, Sink& sink) {
  const FarImage& image = sides_.tables.image(q_, 0);
  const std::int64_t lightest_second = far_list(1).lightest;
  std::size_t weighed = 0;
  for (const Pairable& own : batch_) {
    const std::size_t count =
        partners_.buckets[0].under(partners_.pairing.limit(own.weight, std::min(heaviest, most(sink))) + 1);
    if (count == 0) continue;
    image.write(own_image_.data(), own.index, sides_.base_images[far_class(q_, 0)].data());
    for (std::size_t i = 0; i < count; i++) {
      const Pairable& partner = partners_.values[i];
      if (i >= partners_.imaged) sides_.tables.image(q_ ^ 1, 0).write(first_image_.data(), partner.index, nullptr);
      const std::uint64_t* const other =
          i < partners_.imaged ? partners_.images.data() + i * image.words() : first_image_.data();
      const auto weight = static_cast<std::int64_t>(kernels_.distance(own_image_.data(), other, image.words()));
      if (own.weight + partner.weight + weight + lightest_second <= sink.ceiling()) finish(own, partner, 0, weight, sink);
      if (++weighed % pairs_a_poll == 0) sink.poll();
    }
  }
}

// The two far savings must add up to what the pair lacks, so the first has half of that, or the second over half.
void Pairer::look_up(const Join& join, Sink& sink) {
  const Buckets &outer = join.outer, &inner = join.inner;
  if (outer.under(join.last_outer + 1) == 0 || inner.under(join.first_inner) == inner.places.size()) return;
  const std::uint8_t* const slots = far_list(join.which).savings.slots();
  const unsigned shift = far_list(join.which).savings.shift();
  const std::uint32_t* const keys = inner.keys.data();
  const std::int32_t* const weights = inner.weights.data();
  const std::size_t buckets = std::size_t{1} << partners_.bucket_bits[join.which];
  std::size_t looks = 0;
  for (std::size_t block = 0; block < buckets; block++)
    for (std::size_t bucket = 0; bucket < buckets; bucket++)
      for (std::size_t o = outer.start(bucket, 0), last = outer.start(bucket, join.last_outer + 1); o < last; o++) {
        const std::int64_t weight = outer.weights[o];
        const std::int64_t lack = weight + partners_.pairing.far_dropped - sink.ceiling() + 1 + std::int64_t{join.which == 1};
        const std::uint32_t key = outer.keys[o];
        const std::size_t begin = inner.start(bucket ^ block, std::max(join.first_inner, join.unbounded + 1 - weight));
        const std::size_t end = inner.start(bucket ^ block, std::min(most(sink) - weight, weight + join.lead) + 1);
        for (std::size_t i = begin; i < end; i += Buckets::chunk) {
          const auto needed = static_cast<std::uint8_t>(std::min<std::int64_t>((lack + weights[i]) >> 1, Savings::any_more));
#pragma GCC unroll 8
          for (std::size_t k = 0; k < Buckets::chunk; k++)
            if (slots[(key ^ keys[i + k]) >> shift] >= needed) [[unlikely]]
              if (i + k < end && far_list(join.which).savings[key ^ keys[i + k]] >= needed) look_closer(join, o, i + k, sink);
        }
        looks += std::max(begin, end) - begin + 1;
        if (looks < 16 * pairs_a_poll) continue;
        looks = 0;
        sink.poll();
      }
}

void Pairer::look_closer(const Join& join, std::size_t outer, std::size_t inner, Sink& sink) {
  const Pairable& own = batch_[buckets_.places[join.own_outer ? outer : inner]];
  const Pairable& partner = partners_.values[partners_.buckets[join.which].places[join.own_outer ? inner : outer]];
  const std::uint64_t keys = own.keys ^ partner.keys;
  if (own.weight + partner.weight + far_list(0).least(key_of(keys, 0)) + far_list(1).least(key_of(keys, 1)) <= sink.ceiling())
    finish(own, partner, join.which, far_weight(own, partner, join.which), sink);
}

std::int64_t Pairer::far_weight(const Pairable& own, const Pairable& partner, std::size_t which) {
  const FarImage& image = sides_.tables.image(q_, which);
  image.write(first_image_.data(), own.index, sides_.base_images[far_class(q_, which)].data());
  sides_.tables.image(q_ ^ 1, which).write(second_image_.data(), partner.index, nullptr);
  return static_cast<std::int64_t>(kernels_.distance(first_image_.data(), second_image_.data(), image.words()));
}

void Pairer::finish(const Pairable& own, const Pairable& partner, std::size_t which, std::int64_t weight, Sink& sink) {
  const std::int64_t near = own.weight + partner.weight;
  const std::size_t other = 1 - which;
  if (near + weight + far_list(other).least(key_of(own.keys ^ partner.keys, other)) > sink.ceiling()) return;
  const std::int64_t cost = near + weight + far_weight(own, partner, other);
  if (cost <= sink.ceiling() && (cap_ || near <= sides_.reach(q_ / 2, cost))) sink.add(cost, own.tag + partner.tag);
}

}  // namespace minflip::detail
