// Pairs values of one class with listed values of its partner, the other class of its side.
//
// Few pairs need to be weighed. A pair's keys in the far classes are the sums of its values' keys, and unless the pair is
// very light, it leads to a good word only if one far value is well up its list: one look in each table of savings. The
// tables outgrow the caches, so both sets of values are sorted into buckets by the top bits of a key, and all the pairs
// that look in one block of a table are tried together.
#pragma once

#include "search/methods/quarters/forecast.hpp"

namespace minflip::detail {

struct Pairable {
  std::uint64_t index = 0, keys = 0;
  std::uint64_t tag = 0;  ///< a find's tag is the sum of its two values'
  std::int64_t weight = 0;
};

/// Values by the top bits of their key in one far class, and then by weight.
class Buckets {
 public:
  static constexpr std::size_t chunk = 8;  ///< keys may be read so far past the end

  void fill(std::span<const Pairable> values, std::size_t which, unsigned bits);

  /// Where the values of a bucket that weigh this or more begin.
  std::size_t start(std::size_t bucket, std::int64_t weight) const { return starts_[row(weight) << bits_ | bucket]; }
  /// How many values of all buckets weigh less.
  std::size_t under(std::int64_t weight) const { return under_[row(weight)]; }

  std::vector<std::uint32_t> keys, places;
  std::vector<std::int32_t> weights;

 private:
  std::size_t row(std::int64_t weight) const { return std::clamp(weight, lightest_, heaviest_ + 1) - lightest_; }

  unsigned bits_ = 0;
  std::int64_t lightest_ = 0, heaviest_ = 0;
  std::vector<std::uint32_t> starts_, next_, under_;
};

/// What the threads of a stage share: the partners that can be in a pair that weighs at most `most`.
struct Partners {
  Partners(const Sides& board, const Pairing& rule, std::int64_t most, std::int64_t ceiling, const Budget& budget);

  /// A find's tag has the partner's place in its low bits, and a label of the other value above them.
  unsigned place_bits() const { return std::bit_width(values.size()); }
  const Pairable& of(const Find& find) const { return values[find.tag % (std::uint64_t{1} << place_bits())]; }
  /// So many values are paired at a time.
  std::size_t batch_size() const;
  /// Of a batch that is large enough to pay for bringing the tables into the cache.
  double batch_work() const;

  const Sides& sides;
  Pairing pairing;
  std::vector<Pairable> values;  ///< lightest first
  std::array<unsigned, 2> bucket_bits{};
  std::array<Buckets, 2> buckets;
  std::size_t imaged = 0;  ///< the first so many, which are in most of the pairs to weigh, have their first far images
  simd::Buffer<std::uint64_t> images;
};

class Pairer {
 public:
  /// It tries the pairs that weigh at most `cap`. Without one, it finds the words that are within the reach of their own
  /// cost on this side: whether any other is met would depend on timing.
  Pairer(const Partners& partners, std::optional<std::int64_t> cap);

  /// The most that a pair may weigh now.
  std::int64_t most(const Sink& sink) const { return cap_ ? *cap_ : sides_.reach(q_ / 2, sink.ceiling()); }
  void add(const ClassValue& value, std::uint64_t label, Sink& sink);
  /// Pairs all that has been added.
  void flush(Sink& sink);

 private:
  struct Join;

  void weigh_unbounded(std::int64_t heaviest, Sink& sink);
  void look_up(const Join& join, Sink& sink);
  void look_closer(const Join& join, std::size_t outer, std::size_t inner, Sink& sink);
  std::int64_t far_weight(const Pairable& own, const Pairable& partner, std::size_t which);
  /// For a pair whose far class `which` has been weighed.
  void finish(const Pairable& own, const Pairable& partner, std::size_t which, std::int64_t weight, Sink& sink);
  const LightList& far_list(std::size_t which) const { return sides_.lists[far_class(q_, which)]; }

  const Partners& partners_;
  const Sides& sides_ = partners_.sides;
  const std::size_t q_ = partners_.pairing.q;
  const simd::Kernels& kernels_ = simd::kernels();
  std::optional<std::int64_t> cap_;
  std::vector<Pairable> batch_;
  Buckets buckets_;
  simd::Buffer<std::uint64_t> own_image_, first_image_, second_image_;
};

}  // namespace minflip::detail
